"""`why`: the record behind someone's health, an absence, and the gamemaster's own acts."""

from collections.abc import Iterator

from attrs import evolve

from ledger.base.answers import Answer, Section
from ledger.base.forms import Access, argument, form
from ledger.base.wording import counted, listed
from ledger.state.names import Subject
from projections.database.views import ViewReport, Views
from projections.universe.days.rule_worth import worth_of_changes
from projections.universe.people.characters import retirements
from projections.universe.rulebook.classic import rules_in_force


@form("why health", example="why health Zed", access=Access.PLAYERS)
class WhyHealth(ViewReport):
    """Show each change in a character's health and energy, with the dice and the gear at the time."""

    who: str = argument("A character or an animal.", suggests=("character", "animal"))

    def answer(self, views: Views) -> Answer:
        who = views.find(self.who, "character", "animal")
        die, toll = rules_in_force(views, "unarmed_die", "tired_energy")
        return Answer(
            [
                *_condition(views, who),
                _toll(views, who),
                f"Rule: Combat, damage is the attack roll less the defence roll. Defence starts at a {die}, "
                "and gear raises it only while equipped.",
                f"Rule: Health, each energy used at 0 energy costs {toll} health, "
                "and at 0 health a character perishes.",
            ]
        )


def _condition(views: Views, who: Subject) -> Iterator[str]:
    if who.sort == "animal":
        it = views.row("FROM animals WHERE name = $name ORDER BY alive DESC", name=who.name)
        living = f"{who.name} is alive, and fights with a D{it.die}."
    else:
        it = views.row("FROM character_sheets WHERE name = $name", name=who.name)
        living = f"{who.name} is alive, with {it.health} health and {it.energy} energy."
    death = views.row("FROM deaths WHERE name = $name ORDER BY entry DESC", name=who.name)
    if it.alive or death is None:
        yield living if it.alive else f"{who.name} has left the game."
    else:
        killer = f", at the hands of {death.killer}" if death.killer else ""
        yield f"{who.name} perished by {death.cause} on day {death.day} (entry {death.entry}){killer}."


def _toll(views: Views, who: Subject) -> Section:
    figures = "die" if who.sort == "animal" else "health, energy"
    return views.table(
        f"""WITH own AS (FROM base.postings WHERE subject = $id AND book IN ('health', 'energy', 'die')),
            gear AS (FROM base.postings WHERE subject = $id AND book IN ('held', 'worn', 'carried')),
            blows AS (SELECT entry, of_no_help FROM attacks WHERE defender = $name),
            steps AS (
                SELECT entry, sum(amount) FILTER (book = 'health') AS health,
                    sum(amount) FILTER (book = 'energy') AS energy, sum(amount) FILTER (book = 'die') AS die
                FROM own FULL JOIN blows USING (entry) GROUP BY entry
            ), outfits AS (
                SELECT entry, string_agg(name, ', ' ORDER BY name) AS outfit FROM (
                    SELECT e.entry, coalesce(n.name, g.item) AS name FROM steps JOIN entries e USING (entry)
                    JOIN gear g ON g.place < e.place LEFT JOIN base.names n ON n.id = g.item
                    GROUP BY ALL HAVING sum(g.amount) > 0
                ) GROUP BY entry
            ), story AS (
                SELECT entry, day, place, summary AS what,
                    concat_ws('; ', coalesce(outfit, 'nothing'), nullif(array_to_string(of_no_help, '; '), '')) AS gear,
                    sum(health) OVER w AS health, sum(energy) OVER w AS energy, sum(die) OVER w AS die
                FROM steps JOIN entries USING (entry) LEFT JOIN outfits USING (entry) LEFT JOIN blows USING (entry)
                WINDOW w AS (ORDER BY place)
            )
            SELECT entry, day, what, gear, {figures} FROM story ORDER BY place""",
        id=who.id,
        name=who.name,
    )


@form("why absent", example="why absent Dad", access=Access.PLAYERS)
class WhyAbsent(ViewReport):
    """Show a player's attendance, and all that was charged to them while they were away."""

    player: str = argument("The player.", suggests=("player",))

    def answer(self, views: Views) -> Answer:
        player = views.player(self.player)
        days = views.table(
            """SELECT a.day, d.date, a.present, coalesce(a.arrived_in, d.opened_in) AS entry
               FROM attendance a JOIN days d USING (day) WHERE player = $name ORDER BY day""",
            "Attendance",
            "No day has been played since they joined.",
            name=player.name,
        )
        away = [row["day"] for row in days.dicts() if not row["present"]]
        rules = {it.rule: it.value for it in views.rows("FROM house_rules WHERE in_force")}
        retired = list(retirements(views, player.id, past=True))
        return Answer(
            [
                f"{player.name} was here on {len(days.rows) - len(away)} of {counted(len(days.rows), 'day')}"
                + (
                    f", and absent on {'day' if len(away) == 1 else 'days'} {listed(away)}."
                    if away
                    else "."
                ),
                *retired,
                days,
                _while_away(views, player, away),
                f"Rule: Days, days_played is {rules['days_played']}, and absent_debtors is "
                f"{rules['absent_debtors']}. An entity's loans never pause.",
                "Rule: Days, a retired player is absent, and gains no days under either rule."
                * bool(retired),
                "If the record is wrong, `fix` that day's `day open`.",
            ]
        )


def _while_away(views: Views, player: Subject, away: list[int]) -> Section:
    return views.table(
        """WITH theirs AS (SELECT $id AS id UNION SELECT id FROM base.characters WHERE player = $id),
           subjects AS (
               SELECT id, '' AS since, '~' AS until FROM theirs
               UNION SELECT id, since, until FROM base.loan_sides WHERE debtor IN (FROM theirs)
           )
           SELECT p.entry, p.day, s.name AS who, CASE
                   WHEN p.book = 'days' THEN 'days played'
                   WHEN p.book IN ('borrowed', 'held', 'worn', 'carried') THEN coalesce(i.name, p.item) || ' ' || p.book
                   ELSE coalesce(i.name, p.item) END AS what,
               sum(p.amount) AS change
           FROM base.postings p JOIN base.names s ON s.id = p.subject LEFT JOIN base.names i ON i.id = p.item
           JOIN subjects x ON x.id = p.subject AND p.place >= x.since AND p.place < x.until
           WHERE list_contains($away::INTEGER[], p.day)
           GROUP BY p.entry, p.day, p.place, who, what ORDER BY p.place, who, what""",
        "While they were away",
        "Nothing of theirs changed while they were away.",
        id=player.id,
        away=away,
    )


@form("why rules", example="why rules", access=Access.PLAYERS)
class WhyRules(ViewReport):
    """List the gamemaster's own acts by day (house rules, adjustments, corrections), and who gained."""

    def answer(self, views: Views) -> Answer:
        acts = views.table(_GAMEMASTERS_ACTS, empty="The gamemaster has changed nothing.")
        worth = worth_of_changes(views)
        rows = [(*row, worth.get((row[1], rule), gains)) for *row, gains, rule in acts.rows]
        return Answer(
            [
                evolve(acts, columns=acts.columns[:-1], rows=rows),
                "Rule: a house rule holds from its entry on, and a loan keeps the terms that it was signed with.",
                "A house rule's figure is what it has been worth against the rule that it replaced, "
                "with no knock-on effects. To see all that would differ without it, "
                'use `void ENTRY --dry-run --anyway "what if"`.' * bool(worth),
            ]
        )


# A correction's effect is the postings that it stated, less those of the statements it replaced.
_GAMEMASTERS_ACTS = """
    WITH versions AS (
        SELECT entry, stated_in, lag(stated_in) OVER (PARTITION BY entry ORDER BY stated_in) AS replaced
        FROM raw.statements WHERE entry IN (SELECT entry FROM raw.restated) AND base.is_known(stated_in)
    ), acts AS (
        SELECT entry FROM entries WHERE late OR place IS NULL
        UNION SELECT entry FROM raw.events WHERE entry > 1 AND (
            type IN ('house_rule_set', 'adjusted', 'pieces_removed', 'kind_banned', 'age_recorded', 'inherited',
                'player_retired', 'player_returned', 'powers_set', 'species_set')
            OR (type = 'counted' AND (data ->> 'adjusted') = 'true'))
    ), changes AS (
        SELECT stated_in AS act, place, book, subject, item, amount FROM raw.postings WHERE stated_in IN (FROM acts)
        UNION ALL
        SELECT v.stated_in, place, book, subject, item, -amount
        FROM versions v JOIN raw.postings p ON p.entry = v.entry AND p.stated_in = v.replaced
    ), net AS (
        SELECT act, coalesce(debtor.name, s.name) AS who, sum(amount) AS amount, CASE
            WHEN book = 'goods' THEN coalesce(i.name, item) WHEN book = 'debt' THEN 'owed on ' || s.name
            WHEN book = 'borrowed' THEN coalesce(i.name, item) || ' borrowed' ELSE book END AS what
        FROM changes JOIN base.names s ON s.id = subject LEFT JOIN base.names i ON i.id = item
        LEFT JOIN base.loan_sides l ON l.id = subject AND place >= l.since AND place < l.until
        LEFT JOIN base.names debtor ON debtor.id = l.debtor
        WHERE s.sort IN ('character', 'entity', 'player', 'loan') GROUP BY act, who, what HAVING sum(amount) <> 0
    ), gains AS (
        SELECT act AS entry, string_agg(
            who || if(amount > 0, ' +', ' ') || base.spoken(amount) || ' ' || what, '; ' ORDER BY who, what) AS effect
        FROM net GROUP BY act
    )
    SELECT e.day, entry, recorded_by AS "by",
        concat(if(voided, 'VOID: ', NULL), if(late, 'Late: ', NULL), summary,
            if(contains(summary, r.rule), NULL, ' ' || r.rule || ' is now ' || r.value || '.'),
            ' It was ' || r.previous || '.',
            ' (' || coalesce(c.reason, note) || ')') AS what,
        coalesce(effect, 'no figure changed at the time') AS who_gained, r.rule
    FROM acts JOIN entries e USING (entry) LEFT JOIN gains USING (entry) LEFT JOIN house_rules r USING (entry)
    LEFT JOIN (SELECT entry, any_value(reason) AS reason FROM corrections GROUP BY entry) c USING (entry)
    ORDER BY e.day, entry, r.rule
"""
