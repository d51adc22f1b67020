"""How the campaign stands."""

from ledger.backup.backups import Backups
from ledger.base.answers import Answer, Table
from ledger.base.dates import in_words
from ledger.base.forms import Access, Heading, form
from ledger.base.wording import counted, listed
from projections.database.views import ViewReport, Views
from projections.universe.debt.claims import pledges, pledges_in_words
from projections.universe.people.characters import estates, retirements, vacant_entities


@form("status", example="status", access=Access.PLAYERS, heading=Heading.STANDING)
class Status(ViewReport):
    """Show the day, who is here, what needs attention, and what to do next."""

    def answer(self, views: Views) -> Answer:
        it = views.row(
            """SELECT (SELECT data ->> 'name' FROM base.events WHERE type = 'campaign_started') AS name,
                   (SELECT coalesce(max(day), 0) FROM days) AS day,
                   (SELECT arg_max(coalesce(date, opened_on), day) FROM days) AS date,
                   EXISTS (FROM days WHERE settled_in IS NULL) AS is_open,
                   (SELECT count(*) FROM planets) AS planets,
                   (SELECT count(*) FROM flags) AS flags,
                   (SELECT count(*) FROM base.bills WHERE status = 'unpaid') AS bills,
                   (SELECT count(DISTINCT (lender, borrower)) FROM borrowed_goods) AS lendings,
                   (SELECT count(*) FROM debt_balances WHERE status = 'open') AS loans"""
        )
        retired, second = list(retirements(views)), Backups(views.store).second()
        players = views.table(
            """SELECT p.name AS player, p.age, a.present,
                   string_agg(c.name, ', ' ORDER BY c.name) AS characters, coalesce(sum(c.money), 0) AS money
               FROM players p
               LEFT JOIN attendance a ON a.player = p.name AND a.day = $day
               LEFT JOIN character_sheets c ON c.player = p.name AND c.alive
               WHERE p.retired_in IS NULL GROUP BY ALL ORDER BY p.name""",
            empty="Nobody is playing now." if retired else "There are no players yet.",
            day=it.day,
        )
        games = views.rows("FROM base.under_way ORDER BY ALL")
        before_days = f"{listed(game.name for game in games)} under way" if games else "setting up"
        stage = f"day {it.day} is {'open' if it.is_open else 'settled'}" if it.day else before_days
        lendings = [counted(it.lendings, "loan of goods", "loans of goods")] if it.lendings else []
        bills = [counted(it.bills, "unpaid bill")] if it.bills else []
        pending = [counted(it.loans, "open loan"), *lendings, *bills, counted(it.flags, "flag")]
        return Answer(
            [
                f"{it.name}: {stage}.",
                it.date and f"Its date is {in_words(it.date)}.",
                *(f"The {game.game} {game.name} is under way: {game.how}." for game in games),
                players,
                *retired,
                f"{listed(pending)}. Seal: {views.seal()}",
                *pledges_in_words(pledges(views, "status = 'seizable'")),
                *estates(views),
                *vacant_entities(views),
                second.standing(views.store.log.length()) if second else "",
                f"Next: {games[0].hint if games else _next_step(it.planets, players, is_open=it.is_open)}",
            ]
        )


def _next_step(planets: int, players: Table, *, is_open: bool) -> str:
    if is_open:
        return "record play (`mine`, `trade`, `convert`, ...), then `settle`."
    if not players.rows:
        return "`player add NAME --age N`."
    if not planets:
        return "`planet add NAME`."
    if not any(player["characters"] for player in players.dicts()):
        return "`character add NAME --player PLAYER`."
    return "`day open`."
