"""The rules of Block Runners."""

HOUSE_RULES = ".rules.referee:RULES"
VOCABULARY = {"level": ".levels.shelf:level_names"}
CORRECTION_WARNINGS = ".play.contests:changed_contests"
CHAPTERS = {"runners": ".course:WEEK"}
