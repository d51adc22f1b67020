"""The application's menu, with the jobs that write pages."""

from cli.app import menu

MENU = menu.Menu(
    menu.MENU.headings,
    {
        "LegoVerse": {"army print": "cli.web.roster:PrintRoster"},
        "Block Runners": {
            "level print": "cli.web.levels.printing:PrintLevel",
            "level booklet": "cli.web.levels.printing:PrintBooklet",
        },
        "See how things stand": {"report": "cli.web.report.job:Report"},
    },
)
