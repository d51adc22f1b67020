"""What may be said along with any recording command."""

from ledger.errors import NotUnderstoodError
from ledger.forms import Form, WhichDay, form, option

USUAL_EXCUSE = "allowed at the table"


@form("", example="")
class Options(Form):
    """The options that every recording command takes."""

    anyway: str | None = option(
        "Record it even though it breaks a rule, and say why.", default=None, metavar="REASON"
    )
    dry_run: bool = option("Show what would happen, and record nothing.", default=False)
    note: str | None = option("A note to keep with the entry.", default=None, metavar="TEXT")
    by: str | None = option("Who is recording. Default: your login.", default=None, metavar="NAME")
    key: str | None = option("The same key a second time records nothing.", default=None)
    day: WhichDay | None = option(
        "It happened on this earlier day: its number, date or weekday.", default=None, metavar="DAY"
    )
    before: int | None = option(
        "It happened just before this entry.", default=None, metavar="ENTRY"
    )
    reroll: bool = option("Roll afresh the dice that were undone, or being fixed.", default=False)

    def __attrs_post_init__(self) -> None:
        Form.__attrs_post_init__(self)
        if self.day is not None and self.before is not None:
            raise NotUnderstoodError("--day and --before both say when it happened.", "Give one.")
        for flag, text in (("--anyway", self.anyway), ("--key", self.key), ("--by", self.by)):
            if text is not None and not text.strip():
                raise NotUnderstoodError(f"{flag} is empty.", "Give it a word or two.")

    @property
    def is_late(self) -> bool:
        return self.day is not None or self.before is not None


PLAIN = Options()
