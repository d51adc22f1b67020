"""`fix --set`: an entry's command with some of its fields changed."""

from collections.abc import Sequence

from commands.engine.command import Command
from commands.engine.menu import command_of
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Field, form_fields, one_of
from ledger.base.wording import listed
from ledger.log.entries import StoredCommand


def with_fields_set(stored: StoredCommand, settings: Sequence[str]) -> tuple[Command, Data]:
    """Give the new command, and the clerk's answers that still hold for it.

    So a name that is not retyped means what it meant, even if someone has been renamed since.
    """
    old = command_of(stored)
    typed: dict[Field, list[str]] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        typed.setdefault(_field_called(old, name, is_given=bool(equals)), []).append(value.strip())
    command = old.replace(**{field.name: _value(field, values) for field, values in typed.items()})
    texts = tuple(f":{it}" for values in typed.values() for it in values)
    changes_a_name = any(field.suggests or field.role for field in typed)
    memo = {
        key: answer
        for key, answer in stored.memo.items()
        if (not key.endswith(texts) if ":" in key else not changes_a_name)
        and not (key.startswith("weapon:") and any(field.key == "weapon" for field in typed))
    }
    return command, memo


def _field_called(command: Command, name: str, *, is_given: bool) -> Field:
    fields, wanted = form_fields(type(command)), name.strip(" -_").lower().replace("-", "_")
    found = [it for it in fields if it.key == wanted]
    found = found or [it for it in fields if it.flag is None and it.label.lower() == wanted]
    if not (found and is_given):
        raise NotUnderstoodError(
            f'`{command.words}` has no field "{name[:40]}".'
            if is_given
            else f'--set cannot be "{name[:40]}".',
            f"The entry reads: {command.line()}",
            f"Write FIELD=VALUE. Its fields are {listed(it.key for it in fields)}.",
        )
    return found[0]


def _value(field: Field, values: list[str]) -> object:
    if field.many:
        return [it for it in values if it] or None
    if len(values) > 1:
        raise NotUnderstoodError(f"{field.key} is set more than once.", "Set it once.")
    if field.kind is bool:
        return one_of(("yes", "true", "no", "false"), values[0] or "no", field.key) in (
            "yes",
            "true",
        )
    return values[0] or None
