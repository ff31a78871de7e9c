"""A man who asks for the same again is offered last month's weeks."""

from tests.table import Table


def test_last_months_weeks_are_offered_and_a_yes_applies_them(tmp_path):
    table = Table(tmp_path / "game").begin()
    table.ask("AV", "Weeks 1-3: practise sabre\nWeek 4: rest")
    table.ask("AV", "Week 2: practise foil")
    table.play()
    table.run()
    assert "no weeks of yours" in table.ask("BM", "same as last month").words
    assert "your Yes" not in table.ask("AV", "Use the sample letter").subject

    receipt = table.ask("AV", "Week 3: rest\nsame as last month")
    assert "1 awaits your Yes" in receipt.subject and "NOT READ" not in receipt.text
    assert table.orders("AV") == ["Week 3: rest"]
    table.ask("AV", "Yes", reply=receipt)
    assert table.orders("AV") == [
        "Week 1: practise sabre",
        "Week 2: practise foil",
        "Week 3: rest",
        "Week 4: rest",
    ]


def test_a_lady_who_is_his_by_now_is_visited_and_not_courted(tmp_path):
    roster = "id,name,email,password,sl,mistress\nAV,Arnaud,av@example.org,secret-of-av,3,Fanchon\n"
    table = Table(tmp_path / "game")
    table.pbm("init", table.folder, "--society", "--roster", table.file(roster, "roster.csv"))
    table.run()
    table.ask("AV", "Week 1: court Fanchon")
    table.play()
    table.run()
    assert "Week 1: visit my mistress" in table.ask("AV", "same as last month").text
