"""Every act. A command with no picture gets a plain button, and its own help for questions."""

from functools import cache

from cli.app.menu import MENU
from cli.web.live.acts.act import Act, Ask, always
from cli.web.live.acts.pictured import EVERYDAY, OTHERS
from cli.web.live.errors import without_syntax
from commands.consent import may_be_asked_for
from commands.saying import Say
from ledger.forms import Form, Role, form_fields


@cache
def plain_acts() -> tuple[Act, ...]:
    """Give an act for each other command that a player may ask for."""
    pictured = {it.words for it in (*EVERYDAY, *OTHERS)}
    return tuple(
        Act(kind.words, kind.words.capitalize(), _icon(kind), _own_help(kind), always, own="player")
        for kind in MENU.forms()
        if may_be_asked_for(kind) and kind is not Say and kind.words not in pictured
    )


def all_acts() -> tuple[Act, ...]:
    return *EVERYDAY, *OTHERS, *plain_acts()


def act_called(slug: str) -> Act | None:
    return next((it for it in all_acts() if it.slug == slug), None)


def _icon(kind: type[Form]) -> str:
    icons = {
        "army": "shield",
        "battle": "swords",
        "veteran": "star",
        "puzzle": "blocks",
        "level": "blocks",
    }
    return icons.get(kind.words.split()[0], "brick")


def _own_help(kind: type[Form]) -> dict[str, Ask]:
    fields = (
        it for it in form_fields(kind) if it.role is not Role.GAMEMASTER and it.key != "player"
    )
    return {
        it.key: Ask(without_syntax(it.help), "plain", is_extra=not it.required) for it in fields
    }
