"""Match a level's name for a report, where a starter level is unknown until it is played."""

from ledger.errors import NotUnderstoodError
from projections.views import Views


def played_level(views: Views, text: str | None) -> str | None:
    """Give a level's present name, or None if none was asked for."""
    if text is None:
        return None
    try:
        return views.find(text, "level").name
    except NotUnderstoodError as error:
        raise NotUnderstoodError(
            error.cause.replace("There is no level", "Nobody has played a level", 1),
            "`level list` shows the levels, and `puzzle start` begins one.",
        ) from error
