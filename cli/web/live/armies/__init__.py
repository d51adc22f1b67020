"""The army builder. Each form adds commands to a draft, and the rules judge them as they come."""

from cli.web.live.armies import changing, pages

ROUTES = [*pages.ROUTES, *changing.ROUTES]
