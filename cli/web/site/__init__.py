"""The report: pages made from the views, to open from disk or at the live table."""

ROUTES = ".served:ROUTES"
FACTS = ".pages:FACTS"
PAGES = ".pages:PAGES"
SITE_TABS = ".pages:TABS"
