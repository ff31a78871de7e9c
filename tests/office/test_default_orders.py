"""7.12: a man is shown the default orders that will act for him, while he can change them."""

from tests.table import GM, day

DECLINE, SURRENDER = "or he is of your own regiment", "You surrender once you are under half"
READY = "Decline: never\nSurrender: FB\nWeapon: rapier\nDefault: L"


def test_a_surrender_line_alone_is_no_routine(table):
    table.write("BM", "Surrender: FB")
    table.write("AV", f"Challenge: BM, rapier\n{READY}")
    table.run(day(21))
    assert "You have no routine for rapier v rapier" in table.last("ballot", "BM").words
    assert "no routine" not in table.last("ballot", "AV").words
    table.write("DL", "Vote: 1 for")
    table.run(day(24, hour=20))
    assert "You face a duel unprepared" in table.last("reminder", "BM").subject
    table.run(day(26))
    assert "he has sent no routine" in table.last("draft", GM).words


def test_a_challengers_receipt_warns_him_in_spite_of_a_surrender_line(table):
    table.write("AV", "Challenge: BM, rapier\nSurrender: FB")
    table.run()
    assert "You would attack at random" in table.last("receipt", "AV").words


def test_the_ballot_gives_once_the_defaults_that_he_has_not_replaced(table):
    table.write("BM", "Surrender: FB")
    table.write("DL", "Challenge: BM")
    table.write("AV", f"Challenge: BM\n{READY}")
    table.run(day(21))
    ballots = {who: table.last("ballot", who).words for who in ("AV", "BM", "DL", "ER")}
    told = {who: (his.count(DECLINE), his.count(SURRENDER)) for who, his in ballots.items()}
    assert told == {"AV": (0, 0), "BM": (1, 0), "DL": (1, 1), "ER": (0, 0)}


def test_the_notice_of_a_ruled_duel_gives_them(table):
    table.write("AV", READY)
    table.run()
    table.pbm("rule", "duel", "AV", "BM")
    table.run()
    ready, unready = (table.mails(to=who)[-1].words for who in ("AV", "BM"))
    assert "You carry the sabre" in unready and DECLINE in unready
    assert "By the GM's ruling" in ready and "the default acts" not in ready


def test_the_welcome_gives_them(table):
    roster = "id,name,email,sl,strength,constitution,expertise\nNF,Ned,nf@example.org,3,9,9,9\n"
    table.pbm("roster", "import", table.file(roster))
    table.run()
    welcome = table.last("welcome", "NF").words
    assert "You carry the foil" in welcome and DECLINE in welcome and SURRENDER in welcome


def test_status_gives_those_that_he_has_not_replaced(table):
    table.write("AV", f"{READY}\nStatus")
    table.write("BM", "Surrender: FB\nStatus")
    table.run()
    ready, unready = (table.last("receipt", who).words for who in ("AV", "BM"))
    assert "THE ORDERS THAT STAND" in ready and "the default acts" not in ready
    assert DECLINE in unready and "you attack at random" in unready and SURRENDER not in unready
