"""Read a battle or a roster from the state, which is quicker than asking SQL."""

from commands.legoverse.armies.rosters import BattleStatus, Roster


def summary(game, line):
    return game.campaign.run(line)[-1].summary


def status(game, battle=None):
    return " ".join(game.campaign.ask(BattleStatus(battle)).text)


def left(game, battle=None):
    """Give the points left to each unit still standing."""
    table = game.campaign.ask(BattleStatus(battle)).tables[0]
    return {row["unit"]: row["left"] for row in table.dicts()}


def roster(game, army):
    """Give each line's cost for one, its move, and its hit or structure points."""
    table = game.campaign.ask(Roster(army)).tables[0]
    return {row["unit"]: (row["each"], row["move"], row["hp_or_sp"]) for row in table.dicts()}
