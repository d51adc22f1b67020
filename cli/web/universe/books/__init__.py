"""The books, the economy and the recap: in the report, on the card, on the television and on paper."""

ROUTES = ".recap:ROUTES"
HELPERS = {"emphasised": ".recap:emphasised", "books_file": ".pages:books_file"}
FACTS = ".pages:FACTS"
PAGES = ".pages:PAGES"
SITE_TABS = {"45": ".pages:tab"}
PRINTABLES = {
    "term": (
        "chart",
        "Term reports",
        "For the group and for each child: what they did, their charts, and the ideas that they have met.",
    )
}
