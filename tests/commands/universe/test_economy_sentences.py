from commands.speech.say import Say
from ledger.base.errors import NotUnderstoodError

SCENE = """
    mine Zed 20 brick
    build Zed Hut --from "2 brick"
    build Zed Barn --from "2 brick"
    build Bo Cottage --existing
    entity add Bank --executive Bo
    entity bank Bank --rate 2
    deposit Zed Bank 10
    sell Zed brick --price 2
    contract add Rex Bo 3 --for rent --thing Cottage
    settle
    day open
    pay Zed Rex 3
    contract add Town Rex 5 --for wage
    contract add Zed Bank 1 --for premium --cover 20
    auction open Zed Barn
    vote open Mayor? Zed Bo --elect Town
"""
MEANINGS = {
    "Zed is selling bricks for 3 each": "sell Zed brick --price 3",
    "Zed sells bricks at 3 coins each": "sell Zed brick --price 3",
    "Zed put 8 bricks up for sale at 2 each": "sell Zed brick --price 2 --limit 8",
    "Zed put 1 brick up for sale for 10": "sell Zed brick --price 10 --limit 1",
    "Zed is selling 5 bricks at 3": "sell Zed brick --price 3 --limit 5",
    "Bo bought 3 bricks from Zed for 6": 'buy Bo Zed "3 brick"',
    "Zed sold Bo 3 bricks for 2 each": 'buy Bo Zed "3 brick"',
    "Zed listed the Hut for 30": "sell Zed Hut --price 30",
    "Zed stopped selling bricks": "sell Zed brick --stop",
    "Bo bought five bricks from Zed": 'buy Bo Zed "5 brick"',
    "Dad bought a brick": 'buy Bo Zed "1 brick"',
    "Bo bought 5 bricks from Zed for 4": 'trade Bo Zed --gives "4 money" --gets "5 brick"',
    "Zed put the Hut up for auction starting at 10": "auction open Zed Hut --reserve 10",
    "Bo bid 15": "bid Bo 15",
    "Bo bids fifteen coins for the Barn": "bid Bo 15 --auction A1",
    "Zed closed the auction": "auction close A1",
    "Zed hired Rex for 5 a day": "contract add Zed Rex 5 --for wage",
    "Rex got a job at the Bank for 4 a day until day 9": "contract add Bank Rex 4 --for wage --until 9",
    "Rex rents the Hut for 3 every 2 days": "contract add Rex Zed 3 --for rent --every 2 --thing Hut",
    "Zed rented the Hut to Rex for 3 a day": "contract add Rex Zed 3 --for rent --thing Hut",
    "Rex pays Zed 3 rent a day": "contract add Rex Zed 3 --for rent",
    "Bo gives Rex 2 pocket money every day": "contract add Bo Rex 2 --for allowance",
    "the Bank insures Rex up to 50 for 2 a day": "contract add Rex Bank 2 --for premium --cover 50",
    "Rex quit his job": "contract end C2",
    "Town fired Rex": "contract end C2",
    "Rex stopped renting the Cottage": "contract end C1",
    "Zed claimed 12 on her insurance": "contract claim C3 12",
    "Rex paid his bills": "bills pay Rex",
    "Rex paid Bo 3 rent": "bills pay Rex --to Bo --for rent --most 3",
    "Rex paid the rent": "bills pay Rex --for rent",
    "Bo let Rex off the rent": "bills forgive Bo Rex --for rent",
    "Zed paid Bo 5 rent": "pay Zed Bo 5",
    "Zed paid Rex 5 in wages": "pay Zed Rex 5",
    "Bo let Rex off his bills": "bills forgive Bo Rex",
    "the Bank pays 3 % on savings": "entity bank Bank --rate 3",
    "Zed put 20 in the Bank": "deposit Zed Bank 20",
    "Mia saved ten coins": "deposit Zed Bank 10",
    "Zed took 5 out of the Bank": "withdraw Zed Bank 5",
    "Zed withdrew everything": "withdraw Zed Bank",
    "Town set a mining tax of 10 % above 20": "tax set Town mining 10 --above 20",
    "Town ended the head tax": "tax set Town head 0",
    "Mia voted for Bo": "vote cast Mia Bo",
    "count the votes": "vote close",
    "set the rule loan interest to 5": 'rules set "loan interest" 5',
}
REFUSALS = {
    "Town paid Rex 5 wages": "it would be paid twice",
    "Rex paid Bo 2 rent": "a bill is paid whole",
    "Zed is selling 5 bricks for 10": "of each, or of all 5?",
    "Zed sold the Hut for 10": "Who with?",
    "Bo bought a tool from Zed": "For how much?",
    "Zed is selling the Hut": "For how much each?",
}


def test_the_economy_is_recorded_as_it_is_said(town):
    town.play(SCENE)

    def heard(sentence):
        try:
            return town.campaign._store.look(Say(sentence).meaning).line()
        except NotUnderstoodError as error:
            return str(error)

    assert {it: heard(it) for it in MEANINGS} == MEANINGS
    assert {it: heard(it) for it, why in REFUSALS.items() if why not in heard(it)} == {}
