"""A universe of your own: inventions, species, and the file that holds a table's rulebook."""

HEADING = "Make it your own"
FOUNDING = ".imports:found"
VOCABULARY = {"species": ".species:species_names"}
