"""LegoVerse's use cases."""

SHEETS = {"units": ".catalogue:Units", "army": ".imports:Army"}
LISTS = dict.fromkeys(("man", "weapon", "mount", "equipment", "skill"), ".battles:catalogue_names")
ACTIVITIES = ".battles:activity"
