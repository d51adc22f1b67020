"""The pieces and species of a table's own rulebook."""

CONSTANTS = {"classic_powers": ".classic:powers", "classic_species": ".classic:species"}
