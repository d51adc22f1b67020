"""Asking a report for one season."""

from typing import Any

from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Number, form, option
from ledger.state.names import name_key
from projections.database.views import ViewReport, Views


@form("", example="")
class SeasonalReport(ViewReport):
    season: Number | None = option(
        "Only this season: its number or name.", default=None, metavar="N", kw_only=True
    )

    def _season(self, views: Views) -> Any:
        """Give its row of base.seasons, if one is asked for."""
        if self.season is None:
            return None
        every, key = (
            views.rows("FROM base.seasons ORDER BY season DESC"),
            name_key(str(self.season)),
        )
        for it in every:
            if key in (str(it.season), it.name and name_key(it.name)):
                return it
        raise NotUnderstoodError(
            f'There is no season "{key[:40]}".', f"Give its name, or a number up to {len(every)}."
        )
