"""The gamemaster's pages."""

ROUTES = [".backups:ROUTES", ".desk:ROUTES", ".commands:ROUTES", ".disputes:ROUTES", ".sql:ROUTES"]
FRONT_PAGES = {"gamemaster": ".desk:desk"}
TABS = {
    "10": ("Desk", "/", False),
    "20": ("Commands", "/forms", False),
    "30": ("Disputes", "/disputes", True),
    "40": ("Pages", "/pages/index.html", False),
    "50": ("SQL", "/sql", False),
    "55": ("Files", "/files", False),
    "60": ("Backups", "/backups", False),
    "65": ("Devices", "/devices", False),
}
