"""The classic tables, in the shape of the events that change them."""

import json

from attrs import asdict

from ledger.universe.rulebook import classic_powers, classic_species, rule_in_force
from projections.database.views import Views


def powers() -> str:
    return json.dumps({role: asdict(it) for role, it in classic_powers().items()})


def species() -> str:
    return json.dumps({key: asdict(it) for key, it in classic_species().items()})


def rules_in_force(views: Views, *keys: str) -> list[str]:
    """A campaign from before a house rule existed has the classic figure."""
    return views.consult(lambda then, _: [rule_in_force(then, it) for it in keys])
