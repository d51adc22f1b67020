"""Show a report as a table, CSV, JSON or Markdown."""

import csv
import io
import re
import sys
from collections.abc import Iterator

from cli.app.data import answer_data, row_objects
from cli.app.text import cell_text, harmless
from cli.terminal import console
from cli.terminal.streams import is_terminal
from ledger.answers import Answer, Drawing, Table


def show_answer(answer: Answer, format: str) -> None:
    if format == "table":
        console.show(answer.sections)
    elif format == "json":
        console.show_json(_json(answer))
    else:
        text = _csv(answer) if format == "csv" else "\n\n".join(_markdown(answer)) + "\n"
        sys.stdout.write(
            "\n".join(map(harmless, text.split("\n"))) if is_terminal(sys.stdout) else text
        )


def _json(answer: Answer) -> object:
    """Give a lone table as a list of rows, and anything more as its sentences and its tables."""
    if len(answer.sections) == len(answer.tables) == 1:
        return row_objects(answer.tables[0])
    return answer_data(answer)


def _csv(answer: Answer) -> str:
    """Give the tables, with an empty line between them. With none, the sentences are the rows."""
    parts = []
    for table in answer.tables or [Table(("text",), [[line] for line in answer.text])]:
        text = io.StringIO()
        rows = ([cell_text(value, rounded=False) for value in row] for row in table.rows)
        csv.writer(text, lineterminator="\n").writerows([table.columns, *rows])
        parts.append(text.getvalue())
    return "\n".join(parts)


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
