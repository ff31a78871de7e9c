"""A GM who keeps the rest of the campaign himself hears of all that the game does not judge."""

import csv

import pytest

from tests.office.test_doors import at_desk, by_mail
from tests.table import FRIENDLY, GM, Table, day

KEYWORDS = 'keywords = ["Lend", "Seek post", "Borrow"]'
LETTER = """\
Dear GM,
Here are my orders for January.

lend: 137 to BM
Seek post: Aide to the Dauphin, or failing that to any
general
Week 2: carouse at Hunter's with CF
Week 3: practise foil
GM: Is the Minister in town?
Lend: none
Favour: the Minister

I should also like to sell my grey mare to whoever will give me sixty
crowns for her.
secret-of-av secret-of-bm

Regards,
Anatole
"""


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "game", game=KEYWORDS).begin()


def test_all_that_is_not_judged_is_in_the_draft_and_the_results(table):
    table.pbm("roster", "import", table.file("id,location\nDL,front"))
    front = "Week 1: reckless bravery +2\nWeek 2: practise sabre\nFallback week 3: rest"
    men = table.draft({"AV": LETTER, "DL": front})["characters"]
    assert men["AV"]["for_gm"] == [
        "Week 2: carouse at Hunter's with CF",
        "Lend: 137 to BM",
        "Seek post: Aide to the Dauphin, or failing that to any general",
        "GM: Is the Minister in town?",
        "Lend: none",
        "Favour: the Minister",
        "I should also like to sell my grey mare to whoever will give me sixty crowns for her.",
        "******** ********",
    ]
    assert men["DL"]["for_gm"] == ["Week 1: reckless bravery +2", "Week 2: practise sabre"]
    assert men["AV"]["weeks"] == [
        {"did": "no order", "place": None},
        {"did": "carouse at Hunter's with CF", "place": "Hunter's"},
        {"did": "practised the foil", "place": None},
        {"did": "no order", "place": None},
    ]
    his, _, other = table.last("draft", GM).words.partition("LEFT TO YOU BY DIDIER LACOMBE")
    assert all(line in his for line in men["AV"]["for_gm"])
    assert "Week 1: reckless bravery +2 [at the front]" in other
    assert not any("secret-of" in mail.text for mail in table.mails(to=GM))


def test_a_receipt_acknowledges_his_keywords_and_they_read_back(table):
    receipt = table.ask("AV", "- BORROW: 100\nWeek 1: rest")
    assert "all understood" in receipt.subject
    assert "Your Borrow orders go to the GM" in receipt.words
    table.ask("AV", "\n".join(table.orders("AV")))
    assert table.orders("AV") == ["Week 1: rest", "Borrow: 100"]
    assert not table.mails("notice")


@pytest.mark.parametrize(
    "word", ["Challenge", "vote", "GM", "UH", "sabre", "Pass", "End", "A:", ""]
)
def test_a_keyword_that_is_taken_or_no_word_is_refused(tmp_path, word):
    table = Table(tmp_path / "game", game=f'keywords = ["{word}"]')
    assert f'game.keywords has "{word}"' in table.pbm("init", table.folder, status=1)


def test_a_keyword_may_be_societys_only_without_society(table):
    table.change_settings("[rules.swords]", "[rules.society]\nenabled = true\n[rules.swords]")
    assert '"Borrow", which already means' in table.pbm("status", status=1)


def test_a_refused_line_reaches_him_until_it_is_mended(table):
    table.ask("AV", "Aim: elbow\nShots: many")
    assert table.draft({"AV": "Aim: leg"})["characters"]["AV"]["for_gm"] == ["Shots: many"]


def test_what_was_only_offered_or_warned_of_reaches_him_until_it_is_settled(table):
    table.ask("AV", "Join: King's Musketeers\nRetire if you must\nMy password is secret-of-av")
    receipts = {who: table.ask(who, "Week 2 - duties") for who in ("BM", "CF", "DL")}
    assert all("Yes" in one.subject for one in receipts.values())
    table.ask("CF", "Yes", reply=receipts["CF"])
    men = table.draft({"DL": "Week 2: rest"})["characters"]
    assert [men[who]["for_gm"] for who in ("AV", "BM", "CF", "DL")] == [
        ["Join: King's Musketeers", "Retire if you must"],
        ["Week 2 - duties"],
        ["Week 2: duties"],
        [],
    ]


def test_a_long_line_reaches_him_whole_less_the_order_in_it(table):
    talk = "The Minister " + "is a very long-winded man and " * 12 + "owes me money."
    his = table.draft({"AV": f"I will practise sabre in week 1. {talk}"})["characters"]["AV"]
    assert (his["weeks"][0]["did"], his["for_gm"]) == ("practised the sabre", [talk])


def test_a_late_letters_words_move_with_it_and_a_flood_is_cut(table):
    table.draft()
    table.ask("AV", "\n".join(f"Tip {n} crowns to the porter." for n in range(40)))
    table.pbm("letters", "accept", 1, "--this-month")
    table.pbm("resolve")
    lines = table.json("results")["characters"]["AV"]["for_gm"]
    assert (len(lines), lines[-1]) == (31, "And more, in letter 1")
    table.pbm("approve")
    table.month = 2
    assert table.draft()["characters"]["AV"]["for_gm"] == []


def test_the_results_come_by_mail_as_a_file(table):
    table.draft(FRIENDLY | {"CF": "Week 1: =2+2\nLend: 5"})
    answer = table.ask(GM, "Results", reply=table.last("draft", GM))
    (file,) = answer.message.iter_attachments()
    text = file.get_payload(decode=True).decode("utf-8-sig")
    rows = {row["id"]: row for row in csv.DictReader(text.splitlines())}
    assert (file.get_filename(), text) == ("results-1630-01.csv", table.pbm("results", "--csv"))
    assert (rows["AV"]["opponents"], rows["CF"]["week_1"]) == ("BM", "'=2+2")
    assert rows["CF"]["for_gm"] == "Week 1: =2+2 | Lend: 5"


def test_a_question_goes_once_and_the_reply_is_never_a_command(table):
    for _ in range(2):
        table.ask("AV", "GM: May I buy a piebald horse?")
    (question,) = table.mails(to=GM)
    table.draft()
    for _ in range(2):
        table.write(GM, "Approve\nSP AV 5\n\nOn Monday the game wrote:\n> piebald", reply=question)
    (answer,) = table.run()
    assert (answer.to, answer.text.split("\n\n")[0]) == ("av@example.org", "Approve\nSP AV 5")
    assert table.json("status")["state"] == "draft"
    assert "no rulings" in table.pbm("rule", "list")
    table.write("AV", "GM: And a skewbald?", reply=answer)
    assert any("skewbald" in mail.text for mail in table.run() if mail.to == GM)


def test_an_empty_reply_is_not_sent_and_a_stranger_cannot_answer(table):
    table.ask("AV", "GM: May I?")
    question = table.last("notice", GM)
    table.write("stranger@example.org", "You may", reply=question)
    told = table.ask(GM, "> May I?", reply=question)
    assert "not sent" in told.subject
    table.write(GM, "You may not.", reply=told)
    table.run()
    assert [mail.text[:12] for mail in table.mails("notice", "AV")] == ["You may not."]


def test_a_dead_mans_player_can_still_ask(table):
    table.pbm("roster", "import", table.file("id,location\nAV,dead"))
    assert "on its way to the GM" in table.ask("AV", "GM: Who has my horse?").words
    assert "Who has my horse?" in table.last("notice", GM).text


def test_he_tells_one_man_by_any_door(table):
    table.draft()
    table.pbm("tell", "AV", "-", input="One <b>.")
    by_mail(table, "Tell Basile Morand: Two.\nSpare AV\nEnd")
    at_desk(table, "/men/CF/tell", words="Three.", do="now")
    table.run()
    heard = [table.last("notice", who).text.split("\n\n")[0] for who in ("AV", "BM", "CF")]
    assert heard == ["One <b>.", "Two.\nSpare AV", "Three."]

    for words in ("First <word>.", "Second word.", "Second word."):
        table.pbm("tell", "AV", "-", "--in-report", input=words)
    assert "stale" in table.pbm("approve", status=1)
    at_desk(table, "/men/CF/tell", words="Fourth word.", do="report")
    table.pbm("tell", "CF", "--clear")
    by_mail(table, "Tell me more\nTell BM in his report\nThird word.\nEnd")
    assert "To Basile Morand (BM): Third word." in table.last("draft", GM).words
    table.pbm("approve")
    av, bm, cf = (table.last("gazette", who) for who in ("AV", "BM", "CF"))
    assert "FROM THE GM First <word>. Second word. Anatole" in av.words
    assert "First &lt;word&gt;." in av.html
    assert "Third word" in bm.text
    assert "Third word" not in av.text
    assert "FROM THE GM" not in cf.text


def test_words_for_nobody_are_refused_whole(table):
    table.draft()
    assert "no words" in table.pbm("tell", "AV", "-", input=" ", status=1)
    assert "NOT DONE" in by_mail(table, "Approve\nTell Zed\nSP AV 5\nEnd")
    assert "no rulings" in table.pbm("rule", "list")
    table.run(day(27))
    assert table.json("status")["state"] == "draft"


def roster(table):
    return {row["id"]: row for row in csv.DictReader(table.pbm("roster", "export").splitlines())}


def put(table, text, *flags, status=0):
    return table.pbm("roster", "import", table.file(text), *flags, status=status)


def test_his_columns_are_kept_by_every_door_and_shown_only_to_the_man(table):
    table.change_settings(KEYWORDS, 'columns = ["Appointment", "Club", "No. of horses"]')
    told = put(table, "id,APPOINTMENT,club,no of horses\nAV,=Aide <b>,Hunter's,2\nBM,Page,,")
    assert "AV: Club none → Hunter's" in told
    old = table.pbm("roster", "export")
    assert "changes nothing" in put(table, old)
    table.draft()
    by_mail(table, "Roster\nid,Appointment\nBM,none\nEnd")
    at_desk(table, "/roster/men/CF", was="{}", **{"cell Club": "Red Phillips"})
    table.pbm("approve")
    put(table, old.replace("Hunter's", "Bothwell's"))
    men = roster(table)
    assert [men[who]["Club"] for who in ("AV", "BM", "CF")] == ["Bothwell's", "", "Red Phillips"]
    assert [men[who]["Appointment"] for who in ("AV", "BM")] == ["'=Aide <b>", ""]
    his = table.last("gazette", "AV")
    assert "=Aide <b> Club" in his.words
    assert "=Aide &lt;b&gt;" in his.html
    assert "Aide" not in table.last("gazette", "BM").text + table.pbm("gazette")


@pytest.mark.parametrize("columns", ['"Cash"', '"Post"', '"Horse", "horse"', '"?"'])
def test_a_column_that_is_taken_or_no_heading_is_refused(tmp_path, columns):
    table = Table(tmp_path / "game", game=f"columns = [{columns}]")
    assert "game.columns has" in table.pbm("init", table.folder, status=1)


def test_crowns_are_added_to_whatever_the_purse_comes_to(table):
    assert "add_crowns" in put(table, "id,crowns\nDL,+20", status=1)
    put(table, "id,crowns,add_crowns\nDL,,+20\nER,50,-30\nFP,,0")
    table.draft()
    put(table, "id,add crowns\nDL,5")
    put(table, "id,allowance\nDL,7", "--this-month")
    table.pbm("resolve")
    table.pbm("approve")
    assert [roster(table)[who]["crowns"] for who in ("DL", "ER", "FP")] == ["232", "20", "200"]


def test_a_refusal_gives_the_lines_that_add_a_rank_or_a_regiment(table):
    sheet = 'id,regiment,rank\nDL,DG,Trooper\nER,The Queen\'s "Own" Cuirassiers,Cornet'
    lines = [line for line in put(table, sheet, status=1).splitlines() if line.startswith("  ")]
    table.change_settings("[rules.swords]", "\n".join([*lines, "[rules.swords]"]))
    put(table, sheet)
    men = roster(table)
    assert (men["DL"]["rank"], men["ER"]["rank"]) == ("Private", "Cornet")
    assert men["ER"]["regiment"] == "QOC2"


def test_a_change_in_review_is_told_and_his_sheet_and_form_agree(table):
    table.draft()
    put(table, "id,sl\nER,6", "--this-month")
    table.pbm("resolve")
    put(table, "id,add_crowns,location,regiment,cause\nDL,-30,front,DG,FP")
    table.pbm("approve")
    his = table.last("gazette", "DL").words
    assert "crowns 200 → 170; location Paris → front" in his
    assert "Private in the Dragoon Guards. At the front." in his
    assert "200 As the month began -30 Taken by the GM 170 As it ended" in his
    assert "Didier Lacombe has cause against you" in table.last("gazette", "FP").words
    assert "[sl 5 → 6]" in table.last("gazette", "ER").words
    assert "FROM THE GM" not in table.last("gazette", "AV").text


def test_a_ruled_duel_is_told_and_fought_unless_voided_later(table):
    for ruling in ("void AV BM", "duel AV v BM week 3, sabre", "duel CF DL", "duel ER FP"):
        table.pbm("rule", ruling)
    assert "third week" in table.last("notice", "BM").words
    table.pbm("rule", "undo", 4)
    assert "No duel after all" in table.last("notice", "FP").subject
    table.pbm("rule", "void DL CF")
    (duel,) = table.draft({"AV": "Surrender: FB", "BM": "Surrender: FB"})["duels"]
    assert (duel["parties"], duel["week"], duel["kind"]) == (["AV", "BM"], 3, "arranged")
    assert duel["weapons"] == {"AV": "sabre", "BM": "sabre"}
    notices = len(table.mails("notice", "FP"))
    by_mail(table, "Duel Petit and Roussel")
    assert table.json("results")["duels"][0]["parties"] == ["FP", "ER"]
    assert len(table.mails("notice", "FP")) == notices


def test_a_man_at_the_front_cannot_be_made_to_fight(table):
    put(table, "id,location\nDL,front")
    assert "at the front" in table.pbm("rule", "duel", "AV", "DL", status=1)


def test_letters_are_settled_several_at_a_time_by_any_door(table):
    for who in ("AV", "BM", "CF", "DL", "ER", "FP", "AV", "BM"):
        table.write(who, "Aim: leg", password="")
    table.draft()
    table.pbm("letters", "accept", "1,", "3")
    assert "failed for 1" in table.pbm("letters", "reject", "1", "2-4", status=1)
    assert "backwards" in table.pbm("letters", "reject", "8-5", status=2)
    at_desk(table, "/letters/several", letter=["5", "6"], do="reject")
    assert table.states() == ["applied", "rejected"] * 2 + ["rejected"] * 2 + ["held"] * 2
    table.write("CF", "Aim: head", password="")
    assert "NOT DONE" in by_mail(table, "Reject all but 7")
    draft = table.mails("draft")[0]
    told = table.ask(GM, "Accept all, please", reply=draft).words
    assert "Letter 9, from cf@example.org, was not in the mail" in told
    assert table.states()[6:9] == ["applied", "applied", "held"]
