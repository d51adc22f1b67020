"""The commands and reports of Abe's Block Universe."""

from commands.corrections import SplitDay
from commands.universe.adjusting import Adjust
from commands.universe.animals import AddAnimal, AddPlant, Tame
from commands.universe.borrowing import ReturnGoods, WaiveGoods
from commands.universe.clash import Odds
from commands.universe.collateral import Seize
from commands.universe.combat import Attack
from commands.universe.counting import Count
from commands.universe.days import Arrive, OpenDay
from commands.universe.debts import Debts
from commands.universe.dividing import Divide
from commands.universe.entities import AddEntity, Appoint
from commands.universe.equipping import Equip, Unequip
from commands.universe.estates import Inherit
from commands.universe.fights import EndFight, FightOutcome, LeaveFight, PassTurn
from commands.universe.finishing import FinishFight
from commands.universe.health import Heal, Rest, Swim
from commands.universe.lending import Lend
from commands.universe.making import Build, Dismantle, Edit, Manufacture
from commands.universe.mining import Mine
from commands.universe.movement import Accident, Damage, Move
from commands.universe.people import AddCharacter, AddPlayer, SetAge
from commands.universe.pieces import AllowPiece, BanPiece, CataloguePieces, RemovePieces
from commands.universe.planets import AddPlanet, Stock
from commands.universe.repaying import Forgive, Repay
from commands.universe.retiring import RetirePlayer, ReturnPlayer
from commands.universe.scoring import Convert, Standings
from commands.universe.settlement import Settle
from commands.universe.shares import CloseEntity, IssueShares, PayDividend
from commands.universe.trading import Give, Pay, Trade
from projections.reports.goods import Statement, Trace
from projections.reports.sheet import Sheet
from projections.reports.why_entity import WhyEntity
from projections.reports.why_money import WhyConverted, WhyDebt, WhyScore
from projections.reports.why_play import WhyAbsent, WhyHealth

__all__ = [
    "Accident",
    "AddAnimal",
    "AddCharacter",
    "AddEntity",
    "AddPlanet",
    "AddPlant",
    "AddPlayer",
    "Adjust",
    "AllowPiece",
    "Appoint",
    "Arrive",
    "Attack",
    "BanPiece",
    "Build",
    "CataloguePieces",
    "CloseEntity",
    "Convert",
    "Count",
    "Damage",
    "Debts",
    "Dismantle",
    "Divide",
    "Edit",
    "EndFight",
    "Equip",
    "FightOutcome",
    "FinishFight",
    "Forgive",
    "Give",
    "Heal",
    "Inherit",
    "IssueShares",
    "LeaveFight",
    "Lend",
    "Manufacture",
    "Mine",
    "Move",
    "Odds",
    "OpenDay",
    "PassTurn",
    "Pay",
    "PayDividend",
    "RemovePieces",
    "Repay",
    "Rest",
    "RetirePlayer",
    "ReturnGoods",
    "ReturnPlayer",
    "Seize",
    "SetAge",
    "Settle",
    "Sheet",
    "SplitDay",
    "Standings",
    "Statement",
    "Stock",
    "Swim",
    "Tame",
    "Trace",
    "Trade",
    "Unequip",
    "WaiveGoods",
    "WhyAbsent",
    "WhyConverted",
    "WhyDebt",
    "WhyEntity",
    "WhyHealth",
    "WhyScore",
]
