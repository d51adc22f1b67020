"""The rules of Abe's Block Universe, a module a chapter of its rulebook."""

SET_UP = {
    "player add": "commands.universe.people:AddPlayer",
    "player age": "commands.universe.people:SetAge",
    "player retire": "commands.universe.retiring:RetirePlayer",
    "player return": "commands.universe.retiring:ReturnPlayer",
    "planet add": "commands.universe.planets:AddPlanet",
    "character add": "commands.universe.people:AddCharacter",
    "entity add": "commands.universe.entities:AddEntity",
    "entity appoint": "commands.universe.entities:Appoint",
    "entity shares": "commands.universe.shares:IssueShares",
    "entity dividend": "commands.universe.shares:PayDividend",
    "entity close": "commands.universe.shares:CloseEntity",
    "piece allow": "commands.universe.pieces:AllowPiece",
    "piece catalogue": "commands.universe.pieces:CataloguePieces",
    "piece ban": "commands.universe.pieces:BanPiece",
    "piece remove": "commands.universe.pieces:RemovePieces",
    "stock": "commands.universe.planets:Stock",
}
DAY = {
    "day open": "commands.universe.days:OpenDay",
    "day arrive": "commands.universe.days:Arrive",
    "day split": "commands.corrections:SplitDay",
    "settle": "commands.universe.settlement:Settle",
}
PLAY = {
    "mine": "commands.universe.mining:Mine",
    "pay": "commands.universe.trading:Pay",
    "give": "commands.universe.trading:Give",
    "trade": "commands.universe.trading:Trade",
    "divide": "commands.universe.dividing:Divide",
    "build": "commands.universe.making:Build",
    "manufacture": "commands.universe.making:Manufacture",
    "edit": "commands.universe.making:Edit",
    "dismantle": "commands.universe.making:Dismantle",
    "convert": "commands.universe.scoring:Convert",
}
DEBT = {
    "lend": "commands.universe.lending:Lend",
    "repay": "commands.universe.repaying:Repay",
    "forgive": "commands.universe.repaying:Forgive",
    "seize": "commands.universe.collateral:Seize",
    "return": "commands.universe.borrowing:ReturnGoods",
    "waive": "commands.universe.borrowing:WaiveGoods",
    "debts": "commands.universe.debts:Debts",
}
FIGHTING = {
    "equip": "commands.universe.equipping:Equip",
    "unequip": "commands.universe.equipping:Unequip",
    "attack": "commands.universe.combat:Attack",
    "odds": "commands.universe.clash:Odds",
    "fight pass": "commands.universe.fights:PassTurn",
    "fight leave": "commands.universe.fights:LeaveFight",
    "fight end": "commands.universe.fights:EndFight",
    "fight finish": "commands.universe.finishing:FinishFight",
    "fight outcome": "commands.universe.fights:FightOutcome",
    "damage": "commands.universe.movement:Damage",
}
LIVING = {
    "rest": "commands.universe.health:Rest",
    "heal": "commands.universe.health:Heal",
    "swim": "commands.universe.health:Swim",
    "move": "commands.universe.movement:Move",
    "accident": "commands.universe.movement:Accident",
    "inherit": "commands.universe.estates:Inherit",
    "animal add": "commands.universe.animals:AddAnimal",
    "plant add": "commands.universe.animals:AddPlant",
    "tame": "commands.universe.animals:Tame",
}
