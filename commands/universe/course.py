"""Block Universe's weeks of the course. Each card sets a problem that the week's task lets a child feel."""

from commands.engine.chapters import Chapter

WEEKS = {
    "mining": Chapter(
        1,
        "Mining, building and trading",
        (
            *("mine", "build", "manufacture", "edit", "dismantle", "character", "stock"),
            *("pay", "give", "trade", "divide", "convert"),
        ),
        "You have landed on a new planet with nothing at all. The box of bricks is a mine. "
        "Dig up a tool first, and then you can dig up money and bricks. Money can be turned into "
        "points, but then it is gone. Will you spend it, swap it or score it?",
        "Everyone mines a tool, builds a home, and makes one swap that both sides are glad of.",
        ("mine, trade, convert", "Record play, and turn money into points"),
        starts="universe",
        was_always_shown=True,
    ),
    "debt": Chapter(
        2,
        "Borrowing and lending",
        ("lend", "repay", "forgive", "seize", "return", "waive", "debts", "why debt"),
        "What if you want something today, and will only have the money tomorrow? You can borrow it. "
        "But the lender has to wait, so you pay back a little more for each day. That is called "
        "interest. It keeps growing until you have paid.",
        "Borrow 20 from someone. Guess what you will owe in three days, and then look on your card.",
        ("lend, repay, debts", "Borrow and pay back"),
        was_always_shown=True,
    ),
    "combat": Chapter(
        3,
        "Fights and travel",
        (
            *("attack", "fight", "odds", "damage", "accident", "equip", "unequip"),
            *("rest", "heal", "move", "swim", "inherit", "why health"),
        ),
        "The universe is big, and not all of it is friendly. Going places takes energy, and fights "
        "take health. Dice decide, so even the strong can lose. A shield costs something now, and "
        "may save you much more later. How safe do you want to be?",
        "Two of you fight with bare hands, and then again with a weapon and armour. Was the gear worth it?",
        ("attack, move, rest", "Fight, travel and recover"),
        was_always_shown=True,
    ),
    "market": Chapter(
        4,
        "The market",
        ("sell", "buy", "auction", "bid", "market", "why auction"),
        "Swapping is slow when nobody wants what you have. So open a shop, and put a price on it. "
        "Too high, and people go next door. Too low, and you sell out in a minute. When there is "
        "only one of something, hold an auction and find out who wants it most.",
        "Two shops sell the same kind of brick. Watch their prices. Then auction the best thing on the table.",
        ("sell, buy, auction open", "Shops and auctions"),
    ),
    "work": Chapter(
        5,
        "Work and rent",
        ("contract", "bills", "why contract", "why bills"),
        "You only have two hands, but you can pay for someone else's. A worker gets a wage every "
        "night, and the boss keeps what is dug up. A house can earn rent while you sleep. "
        "A deal is a promise, and the bill comes even on a bad day.",
        "Hire someone for a day, or take a job. Tonight, work out who did better from it.",
        ("contract add, bills", "Wages, rent and insurance"),
    ),
    "companies": Chapter(
        6,
        "Companies and banks",
        ("entity", "deposit", "withdraw", "why entity", "why savings"),
        "Some things are too big for one person. Put your money together in a company, and each of "
        "you owns a share of what it earns. A bank is a company that pays you to keep your money "
        "there, and lends it to others. What happens if everyone wants theirs back at once?",
        "Start a company with a partner, and pay a dividend. Start a bank, and get someone to save in it.",
        ("entity add, deposit", "Companies, shares and savings"),
        was_always_shown=True,
    ),
    "government": Chapter(
        7,
        "Government",
        ("tax", "vote"),
        "Everyone would like a road, and nobody wants to pay for it alone. A town can take a little "
        "from each of you to build it. That is a tax. Should all pay the same, or should the rich "
        "pay more? You decide, and everyone gets one vote.",
        "Start a town, elect its mayor, and vote on a tax to build something that all can use.",
        ("vote open, tax set", "Votes and taxes"),
    ),
    "inventions": Chapter(
        8,
        "Animals and inventions",
        ("animal", "plant", "tame", "species", "piece allow"),
        "This universe is yours now. Fill it with animals and plants, and think of things that the "
        "rules never had. A good idea can make everyone richer, and can make the old things worth "
        "less. What is missing here, and who would pay for it?",
        "Each of you invents one animal or one piece of gear, builds it, and tries to sell one.",
        ("animal add, piece allow", "Animals, and pieces of your own"),
        was_always_shown=True,
    ),
}
