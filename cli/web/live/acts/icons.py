"""The picture for each sort of thing."""

from commands.universe.armoury import WEAPONS

_SORT_ICONS = {
    "building": "house",
    "thing": "cog",
    "animal": "paw",
    "plant": "plant",
    "entity": "bank",
    "share": "pie",
    "planet": "planet",
}
_ROLE_ICONS = {
    **{
        it: it
        for it in (
            "plate",
            "tile",
            "slope",
            "wheel",
            "door",
            "window",
            "ladder",
            "potion",
            "shield",
            "helmet",
        )
    },
    **dict.fromkeys(WEAPONS, "swords"),
    **dict.fromkeys(("backpack", "suitcase"), "bag"),
    "tool": "pick",
    "armour": "shield",
    "dynamite": "burst",
    "jet pack": "rocket",
    "life jacket": "wave",
}


def icon_for(sort: str, role: str | None = None) -> str:
    return (
        _ROLE_ICONS.get(role or "")
        or _SORT_ICONS.get(sort)
        or ("brick" if sort == "kind" else "person")
    )
