"""The server: its routes, devices and live updates, and the HTTP API."""

ROUTES = [
    ".api:ROUTES",
    ".pages:ROUTES",
    ".admission:ROUTES",
    ".tablets:ROUTES",
    ".computer:ROUTES",
]
