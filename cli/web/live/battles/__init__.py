"""A battle at the live table: each side runs its own army from its own device."""

from cli.web.live.battles import acting, dodging, showing

ROUTES = [*showing.ROUTES, *acting.ROUTES, *dodging.ROUTES]
