"""The stretch of days that a report of the books covers."""

from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import WhichDay, form, option
from ledger.general.days import today
from projections.database.views import Views
from projections.general.seasons import SeasonalReport


@form("", example="")
class PeriodReport(SeasonalReport):
    since: WhichDay | None = option(
        "Cover all the days from this one on.", default=None, metavar="DAY", kw_only=True
    )

    def _first_day(self, views: Views) -> int | None:
        """Give the first day asked for. The views then end where the season does."""
        first = None if self.since is None else views.day_number(self.since)
        if season := self._season(views):
            first = max(first or 0, season.first_day)
            if season.last_day is not None:
                views.look_back_to(season.last_day)
        last = views.consult(lambda then, _: today(then).number)
        if first is not None and not 0 <= first <= last:
            cause = (
                f"Season {season.season} has no day {first}."
                if season
                else f"There is no day {first}."
            )
            raise NotUnderstoodError(cause, f"Give a day up to {last}, or an earlier season.")
        return first
