"""Twelve friends play a year from a list of names, and the GM writes nothing but Approve."""

import re
from collections import Counter

from tests.table import GM, Table, day

NAMES = (
    "Anatole Verdier", "Basile Morand", "Cyprien Fabre", "Didier Lacombe", "Émile Castel",
    "Firmin Petit", "Gaston Hérault", "Honoré Tessac", "Isidore Quesnel", "Jules Kerjean",
    "Lucien Nogaret", "Octave Sorel",
)  # fmt: skip
MEN = ("AV", "BM", "CF", "DL", "EC", "FP", "GH", "HT", "IQ", "JK", "LN", "OS")
CLUBS = {9: "Hunter's", 7: "the Blue Gables", 5: "the Frog and Peach", 3: "Red Phillips"}
NEW = {"sl": 3, "crowns": 150, "alive": True, "location": "Paris"}


def club(his):
    best = next((name for sl, name in CLUBS.items() if his["sl"] >= sl), None)
    return f"Club: {best}\n" if best and best != his.get("club") else ""


def soldier(his, regiment):
    if not his.get("regiment"):
        return f"{club(his)}Weeks 1-2: join the {regiment}, otherwise carouse\nWeeks 3-4: carouse"
    buy = "Buy: Subaltern\n" * (his["rank"] == "Pte" and his["sl"] >= 4)
    return f"{club(his)}{buy}Weeks 1-4: carouse"


def lover(his, lady):
    first = "visit my mistress" if his.get("mistress") else f"court {lady}"
    return f"{club(his)}Live: grandly\nWeek 1: {first}\nWeeks 2-4: carouse"


def letters(men, month):
    """OS never writes, and LN does only once."""
    sent = {
        "AV": soldier(men["AV"], "Royal Marines"),
        "BM": soldier(men["BM"], "69th Arquebusiers"),
        "CF": soldier(men["CF"], "Picardy Musketeers"),
        "DL": lover(men["DL"], "Perrine"),
        "EC": lover(men["EC"], "Toinette"),
        "FP": lover(men["FP"], "Margot" if month < 4 else "Toinette"),
        "GH": club(men["GH"]) + "Weeks 1-4: carouse and gamble" + "\nBorrow: 150" * (month == 2),
        "HT": "Weeks 1-3: toady to Fabre, otherwise visit the theatre\nWeek 4: practise rapier",
        "IQ": soldier(men["IQ"], "Gascon Regiment") + "\nVolunteer: 3 months\nConduct: bold",
        "JK": "Weeks 1-4: visit the theatre"
        + "\nChallenge: Sorel, week 2, rapier, for his silence" * (month % 4 == 1),
    }
    if month == 1:
        sent = {who: f"{text}\nSurrender: under half" for who, text in sent.items()}
        sent["LN"] = "Weeks 1-4: visit the bawdyhouse"
    return {
        who: text
        for who, text in sent.items()
        if men[who]["alive"] and men[who]["location"] == "Paris"
    }


def reply(table, who, text, kind):
    mail = table.last(kind, who)
    table.write(who, text, reply=mail, Subject=f"Re: {mail.subject}")


def play(table, men, month):
    table.now = day(10, month)
    for who, text in letters(men, month).items():
        reply(table, who, f"Dear GM,\n{text}\nThanks!", "gazette" if month > 1 else "welcome")
    for ballot in table.run(day(21, month)):
        if (ballot.kind, ballot.to) == ("ballot", "cf@example.org"):
            numbers = re.findall(r"^Vote (\d+):$", ballot.text, re.MULTILINE)
            reply(table, "CF", "\n".join(f"Vote {n}: for" for n in numbers), "ballot")
    table.run(day(26, month))
    reply(table, GM, "Approve", "draft")
    table.run()
    results = table.json("results")
    assert (results["month"], results["state"]) == (f"1630-{month:02}", "published")
    return results


def test_a_year(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("hit_min = 1\nhit_max = 1", "")
    rows = [f"{name},{who.lower()}@example.org" for name, who in zip(NAMES, MEN, strict=True)]
    friends = table.file("\n".join(["name,email", *rows]), "friends.csv")
    table.pbm("init", table.folder, "--society", "--roster", friends)
    table.run()
    year, men = [], dict.fromkeys(MEN, NEW)
    for month in range(1, 13):
        year.append(play(table, men, month))
        men = year[-1]["characters"]

    assert set(table.states()) == {"applied"}
    assert [mail.subject for mail in table.mails("receipt") if "error" in mail.subject] == []
    assert not any("left to you" in mail.text.lower() for mail in table.mails("draft"))
    gazettes = Counter(mail.to for mail in table.mails("gazette"))
    assert all(gazettes[f"{who.lower()}@example.org"] == 12 for who in MEN if men[who]["alive"])

    living = [his for his in men.values() if his["alive"]]
    assert men["OS"]["sl"] == men["LN"]["sl"] == 1
    assert max(his["sl"] for his in living) >= 6
    for gained in ("club", "mistress", "regiment", "mentions"):
        assert any(his[gained] for his in men.values())
    assert [month["characters"]["GH"]["debt"] for month in year[:6]] == [0, *[165] * 5]
    assert {duel["kind"] for month in year for duel in month["duels"]} == {
        "arranged",
        "on the spot",
    }
    assert "is First Gentleman of Paris for 1630" in table.last("draft", GM).words
