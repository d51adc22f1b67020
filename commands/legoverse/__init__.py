"""The rules of LegoVerse, a module a chapter of its rulebook."""

MENU = {
    "LegoVerse": {
        "catalogue list": "commands.legoverse.catalogue:ShowCatalogue",
        "catalogue man": "commands.legoverse.catalogue:ListMan",
        "catalogue weapon": "commands.legoverse.catalogue:ListWeapon",
        "catalogue mount": "commands.legoverse.catalogue:ListMount",
        "catalogue equipment": "commands.legoverse.catalogue:ListEquipment",
        "catalogue skill": "commands.legoverse.catalogue:ListSkill",
        "army add": "commands.legoverse.enlisting:AddArmy",
        "army man": "commands.legoverse.enlisting:AddMan",
        "army vehicle": "commands.legoverse.enlisting:AddVehicle",
        "army building": "commands.legoverse.enlisting:AddBuilding",
    }
}
