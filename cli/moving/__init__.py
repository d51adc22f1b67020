"""Bring a campaign in, and take it out."""

MENU = {
    "Move a campaign in and out": {
        "template": "cli.moving.templates:Template",
        "import": "cli.moving.importing:Import",
        "export": "cli.moving.exporting:Export",
        "restore": "cli.moving.restoring:Restore",
    },
}
