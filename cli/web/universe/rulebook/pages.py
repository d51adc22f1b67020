"""What the printed rulebook and the hall of fame are told."""

from typing import NamedTuple

from cli.web.site.site import queried
from commands.engine.house_rules import RULES, house_rule
from commands.universe.common.tables import picture_of
from commands.universe.people.players import full
from commands.universe.rulebook import powers, species
from commands.universe.rulebook.imports import presets
from ledger.log.postings import Id
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.goods import KINDS, ROLES
from ledger.universe.rulebook import all_species, powers_of

# What the rulebook's own gear is for, beyond its figures.
_USES = {
    "tool": "mines, builds and makes",
    "ladder": "lets you build taller than yourself",
    "whip": "tames animals",
    "air tank": "keeps you safe in water and without air",
    "life jacket": "keeps you safe in water",
    "jet pack": "lets you fly",
}


class Card(NamedTuple):
    name: str
    picture: str
    words: str
    inventor: str | None


class Rulebook(NamedTuple):
    rules: dict[str, str]
    pieces: list[Card]
    species: list[Card]
    banned: list[str]


def _what_it_does(state: State, id: Id) -> str:
    parts = _USES.get(state[ROLES][id]), powers.in_words(state, powers_of(state, id))
    return ", and ".join(filter(None, parts)) or "has no power"


def _rulebook(then: State, now: State) -> Rulebook:
    able, kinds = (
        powers.gear_table(then),
        [then[KINDS][it] for it in powers.in_order(then[ROLES]) if it in then[KINDS]],
    )
    pieces = [
        Card(
            name_of(now, it.id),
            picture_of(then, it.id) or "brick",
            _what_it_does(then, it.id),
            powers.inventor_of(now, it.id),
        )
        for it in kinds
        if it.allowed and (it.id in able or then[ROLES][it.id] in _USES)
    ]
    animals = all_species(then)
    return Rulebook(
        {key: house_rule(then, key) for key in RULES},
        pieces,
        [
            Card(
                it.name, it.picture or "paw", species.in_words(it), powers.inventor_of(now, it.key)
            )
            for it in animals
            if not it.banned
        ],
        [
            *(name_of(now, it.id) for it in kinds if not it.allowed),
            *(it.name for it in animals if it.banned),
        ],
    )


HELPERS = {"presets": presets, "house_rule": house_rule, "full_of": full, "picture_of": picture_of}
FACTS = {
    **queried(seasons=lambda views: views.rows("FROM seasons ORDER BY season")),
    "rulebook": lambda site: site.views.consult(_rulebook),
}
