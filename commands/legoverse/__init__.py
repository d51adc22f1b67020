"""The rules of LegoVerse."""

RENAMINGS = {"army rename": "unit"}
VOCABULARY = {"unit": ".battlefield:units_in_battle", "arms": ".battlefield:arms_in_battle"}
CORRECTION_WARNINGS = ".consequences:changed_battles"
DIFFERENCES = ".consequences:changed_costs"
LABELS = {"points left": ".consequences:points_label"}
CHAPTERS = {"legoverse": ".course:WEEK"}
