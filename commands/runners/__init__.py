"""The rules of Block Runners."""

MENU: dict[str, dict[str, str]] = {
    "Block Runners": {
        "level list": "commands.runners.levels:ListLevels",
        "level show": "commands.runners.levels:ShowLevel",
        "level add": "commands.runners.adding:AddLevel",
        "level draw": "commands.runners.adding:DrawLevel",
        "level copy": "commands.runners.adding:CopyLevel",
        "level generate": "commands.runners.generating:GenerateLevel",
        "level retire": "commands.runners.retiring:RetireLevel",
        "level return": "commands.runners.retiring:ReturnLevel",
        "level blocks": "commands.runners.levels:StandardBlocks",
        "level solve": "commands.runners.solving:SolveLevel",
        "puzzle start": "commands.runners.playing:StartPuzzle",
        "puzzle step": "commands.runners.playing:Step",
        "puzzle place": "commands.runners.playing:PlaceBlock",
        "puzzle show": "commands.runners.playing:ShowPuzzle",
        "puzzle hint": "commands.runners.solving:GiveHint",
        "puzzle quit": "commands.runners.playing:QuitPuzzle",
        "puzzle check": "commands.runners.playing:CheckSolution",
        "puzzle verdict": "commands.runners.verdicts:GiveVerdict",
        "contest start": "commands.runners.contests:StartContest",
        "contest end": "commands.runners.contests:EndContest",
    },
}
