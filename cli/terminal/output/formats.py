"""Show a report as a table, CSV, JSON or Markdown."""

import re
import sys
from collections.abc import Iterator

from cli.app.general.text import answer_data, cell_text, csv_text, harmless, row_objects
from cli.terminal.output import console
from cli.terminal.output.streams import is_terminal
from ledger.base.answers import Answer, Drawing, Table


def show_answer(answer: Answer, format: str, *, exact: bool = False) -> None:
    """Show a report. CSV is guarded, unless it is to be `exact` and goes to a file or a pipe."""
    if format == "table":
        console.show(answer.sections)
    elif format == "json":
        console.show_json(_json(answer))
    elif format == "csv":
        sys.stdout.write(_csv(answer, exact=exact and not is_terminal(sys.stdout)))
    else:
        sys.stdout.write("\n\n".join(_markdown(answer)) + "\n")


def _json(answer: Answer) -> object:
    """Give a lone table as a list of rows, and anything more as its sentences and its tables."""
    if len(answer.sections) == len(answer.tables) == 1:
        return row_objects(answer.tables[0])
    return answer_data(answer)


def _csv(answer: Answer, *, exact: bool) -> str:
    """Give the tables, with an empty line between them. With none, the sentences are the rows."""
    tables = answer.tables or [Table(("text",), [[line] for line in answer.text])]
    return "\n".join(csv_text(table, guarded=not exact) for table in tables)


def _markdown(answer: Answer) -> Iterator[str]:
    for section in answer.sections:
        if isinstance(section, str):
            yield _escaped(section)
        elif isinstance(section, Drawing):
            yield "\n".join(f"    {harmless(line)}" for line in section.lines)
        else:
            if section.title:
                yield f"**{_escaped(section.title)}**"
            rows = [
                [_escaped(cell_text(it, rounded=section.rounded)) for it in row]
                for row in section.rows
            ]
            head = [
                [_escaped(column) for column in section.columns],
                ["---"] * len(section.columns),
            ]
            yield "\n".join(f"| {' | '.join(row)} |" for row in (*head, *rows))


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~#]|(?<!\w)_|_(?!\w)", r"\\\g<0>", harmless(text))
