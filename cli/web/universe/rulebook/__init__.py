"""A table's own rulebook: inventing on a phone, its file, its printed pages, and seasons."""

BUTTONS = ".buttons:BUTTONS"
HELPERS = ".pages:HELPERS"
FACTS = ".pages:FACTS"
PRINTABLES = {
    "rulebook": (
        "horn",
        "Our rulebook",
        "This table's own rules, pieces and animals, with who invented each.",
    ),
}
