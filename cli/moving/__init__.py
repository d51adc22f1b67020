"""Bring a campaign in, and take it out."""

MENU = {
    "Move a campaign in and out": {
        "export": "cli.moving.exporting:Export",
        "restore": "cli.moving.restoring:Restore",
    },
}
