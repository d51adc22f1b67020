"""A battle at the live table: each side runs its own army from its own device."""

from cli.web.live.battles import acting, showing

ROUTES = [*showing.ROUTES, *acting.ROUTES]
