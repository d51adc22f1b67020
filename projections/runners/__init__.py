"""Reports on Block Runners."""

MENU: dict[str, dict[str, str]] = {
    "Block Runners": {
        "contest show": "projections.runners.rankings:ShowContest",
        "level ranking": "projections.runners.rankings:LevelRanking",
        "puzzle attempts": "projections.runners.attempts:ListAttempts",
        "puzzle replay": "projections.runners.attempts:Replay",
    },
}
