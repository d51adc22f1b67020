"""The prompt for use at the table."""

MENU = {
    "Start": {
        "table": "cli.table.tool:AtTable",
        "completion": "cli.completion.shells:Completion",
    },
}
