"""The commands and reports of Block Runners."""

from commands.runners.adding import AddLevel, CopyLevel, DrawLevel
from commands.runners.contests import EndContest, StartContest
from commands.runners.generating import GenerateLevel
from commands.runners.levels import ListLevels, ShowLevel, StandardBlocks
from commands.runners.playing import (
    CheckSolution,
    PlaceBlock,
    QuitPuzzle,
    ShowPuzzle,
    StartPuzzle,
    Step,
)
from commands.runners.retiring import RetireLevel, ReturnLevel
from commands.runners.solving import GiveHint, SolveLevel
from commands.runners.verdicts import GiveVerdict
from projections.runners.attempts import ListAttempts, Replay
from projections.runners.rankings import LevelRanking, ShowContest

__all__ = [
    "AddLevel",
    "CheckSolution",
    "CopyLevel",
    "DrawLevel",
    "EndContest",
    "GenerateLevel",
    "GiveHint",
    "GiveVerdict",
    "LevelRanking",
    "ListAttempts",
    "ListLevels",
    "PlaceBlock",
    "QuitPuzzle",
    "Replay",
    "RetireLevel",
    "ReturnLevel",
    "ShowContest",
    "ShowLevel",
    "ShowPuzzle",
    "SolveLevel",
    "StandardBlocks",
    "StartContest",
    "StartPuzzle",
    "Step",
]
