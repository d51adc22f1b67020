"""The gamemaster's pages."""

from cli.web.server.places import Place

ROUTES = [
    *(".backups:ROUTES", ".desk:ROUTES", ".forms:ROUTES", ".commands:ROUTES", ".disputes:ROUTES"),
    *(".finder:ROUTES", ".rules:ROUTES", ".sql:ROUTES"),
]
FRONT_PAGES = {"gamemaster": ".desk:desk"}
PLACES = {
    "10": Place(
        "Desk",
        "/",
        "pen",
        "What waits for you, and what was just recorded.",
        "approve accept request home",
        is_tab=True,
    ),
    "13": Place(
        "Pages",
        "/pages/index.html",
        "star",
        "The leaderboard, characters, charts and history.",
        "score standings rank winner report",
        is_tab=True,
    ),
    "14": Place("More", "/more", "cog", "All the other pages.", is_tab=True),
    "20": Place(
        "The course",
        "/course",
        "ahead",
        "Ten weeks, with a new part of the game in each.",
        "chapter lesson term unlock hide show missing button",
    ),
    "21": Place(
        "House rules",
        "/rules",
        "shield",
        "Caps, interest, secrets and what the television shows.",
        "settings options preset",
    ),
    "22": Place(
        "Disputes",
        "/disputes",
        "flag",
        "Complaints, and your rulings.",
        "argument unfair cheat",
        is_for_players=True,
    ),
    "23": Place(
        "Devices",
        "/devices",
        "key",
        "Let phones and tablets join, and reset a secret.",
        "qr code wifi network address connect ipad password forgot pictures login",
    ),
    "24": Place(
        "Print",
        "/pages/print.html",
        "sheet",
        "Character sheets, the settlement slip and term reports.",
        "paper pdf",
    ),
    "60": Place(
        "Files",
        "/files",
        "lend",
        "Import a spreadsheet, export, and take up a rulebook.",
        "excel csv upload download bricklink preset",
    ),
    "61": Place(
        "Backups",
        "/backups",
        "down",
        "Back up now, keep a copy on a memory stick, or restore.",
        "backup save usb lost recover",
    ),
    "62": Place(
        "Campaigns",
        "/campaigns",
        "planet",
        "Open another or a new one, make a shortcut, or close the table.",
        "new game quit exit stop turn off shut down switch desktop icon",
    ),
    "63": Place(
        "Commands", "/forms", "brick", "A form for everything that can be recorded or asked."
    ),
    "64": Place("SQL", "/sql", "chart", "Query the whole history.", "database"),
}
