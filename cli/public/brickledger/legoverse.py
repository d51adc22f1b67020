"""The commands and reports of LegoVerse."""

from commands.legoverse.attacking import Shoot, Strike
from commands.legoverse.catalogue import (
    ListEquipment,
    ListMan,
    ListMount,
    ListSkill,
    ListWeapon,
    ShowCatalogue,
)
from commands.legoverse.copying import CopyArmy, Duplicate
from commands.legoverse.editing import EditArmy
from commands.legoverse.ending import Concede, EndBattle, RecordBattle
from commands.legoverse.enlisting import AddArmy, AddBuilding, AddMan, AddVehicle
from commands.legoverse.equipping import Equip, Rebuild
from commands.legoverse.initiative import NextTurn, Pass
from commands.legoverse.moving import Collide, Move
from commands.legoverse.odds import BattleOdds
from commands.legoverse.refereeing import AdjustUnit, Reinforce
from commands.legoverse.refitting import Dismiss, Refit, RenameUnit, SetLimits, SetSquad
from commands.legoverse.rosters import BattleStatus, Compare, ListArmies, Roster
from commands.legoverse.starting import AddScenery, Deploy, Detach, FormSquad, StartBattle
from commands.legoverse.veterans import AddVeteran, Learn, Plunder
from commands.legoverse.volleys import Melee, Volley
from projections.legoverse.reports import BattleReport, ListBattles, ListVeterans

__all__ = [
    "AddArmy",
    "AddBuilding",
    "AddMan",
    "AddScenery",
    "AddVehicle",
    "AddVeteran",
    "AdjustUnit",
    "BattleOdds",
    "BattleReport",
    "BattleStatus",
    "Collide",
    "Compare",
    "Concede",
    "CopyArmy",
    "Deploy",
    "Detach",
    "Dismiss",
    "Duplicate",
    "EditArmy",
    "EndBattle",
    "Equip",
    "FormSquad",
    "Learn",
    "ListArmies",
    "ListBattles",
    "ListEquipment",
    "ListMan",
    "ListMount",
    "ListSkill",
    "ListVeterans",
    "ListWeapon",
    "Melee",
    "Move",
    "NextTurn",
    "Pass",
    "Plunder",
    "Rebuild",
    "RecordBattle",
    "Refit",
    "Reinforce",
    "RenameUnit",
    "Roster",
    "SetLimits",
    "SetSquad",
    "Shoot",
    "ShowCatalogue",
    "StartBattle",
    "Strike",
    "Volley",
]
