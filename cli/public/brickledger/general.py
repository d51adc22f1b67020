"""Corrections, disputes, house rules, and the reports on the whole log."""

from commands.corrections import Fix, Undo, Void
from commands.disputes import Note, OpenDispute, RuleOnDispute
from commands.house_rules import Rules, SetRule
from commands.renaming import Rename
from commands.saying import Say
from projections.reports.entry import Disputes, Flags, Show
from projections.reports.league import League
from projections.reports.log import Log
from projections.reports.overview import Status
from projections.reports.sql import Schema, Sql
from projections.reports.why_play import WhyRules

__all__ = [
    "Disputes",
    "Fix",
    "Flags",
    "League",
    "Log",
    "Note",
    "OpenDispute",
    "Rename",
    "RuleOnDispute",
    "Rules",
    "Say",
    "Schema",
    "SetRule",
    "Show",
    "Sql",
    "Status",
    "Undo",
    "Void",
    "WhyRules",
]
