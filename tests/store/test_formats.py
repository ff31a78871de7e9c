"""A game made in each released format still opens, whole, and can be played on.

`python -m tests.store.test_formats` saves one in today's format. A saved game is never remade.
"""

import csv
import json
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from pbm.store import schema
from tests.store import fourth_month
from tests.table import FATAL, GM, MEN, Sent, Table, day

HERE = Path(__file__).parent
LOOKED_UP = [
    ["status"],
    ["letters", "list", "--all"],
    *(["results", month] for month in ("1630-01", "1630-02", "1630-03")),
    *(["orders", who] for who in MEN),
]
DURING_REVIEW = day(27, month=3)


def save_a_game(folder):
    """Two months published, and a draft that waits with a ruling, letters and mail."""
    table = Table(folder).begin()
    table.pbm("roster", "import", table.file("id,post,expertise\nER,school 1,18"))
    table.play(FATAL | {"AV": "Routine: sabre\nDefault: S-*-FS\nX-L-X: PR\nWeek 2: school"})
    table.play(
        {
            "AV": "Challenge: BM with pistols, turns\nSeconds: CF\nAim: leg\nShots: 1",
            "BM": "Weapon: pistols, sabre\nPress: Odes\nTo follow.\nSigned: A Poet\nEnd press",
            "CF": "Offer to second: AV\nFallback week 1: practise strength\nWeek 3: court Agathe",
        }
    )
    table.write("stranger@example.org", "Let me in")
    table.pbm("rule", "cause", "CF", "DL", "--why", "a slight")
    table.pbm("editorial", "-", input="An old editorial.")
    table.draft({"ER": "Challenge: CF, week 4\nSurrender: FB", "CF": "Surrender: FB"})
    table.ask("BM", "Week 1: rest")
    table.pbm("orders", "DL", "--set", "-", input="Decline: ER, DC 5+")
    table.now = DURING_REVIEW
    with zipfile.ZipFile(HERE / f"format-{schema.FORMAT}.zip", "x", zipfile.ZIP_DEFLATED) as saved:
        saved.writestr("seen.json", json.dumps([table.json(*words) for words in LOOKED_UP]))
        saved.writestr("draft.eml", table.last("draft", GM).message.as_bytes())
        for name in ("game.toml", "game.db"):
            saved.write(folder / name, name)


def within(old, new):
    """Later versions may add keys."""
    if isinstance(old, dict):
        return all(key == "to_do" or (key in new and within(old[key], new[key])) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("format", range(1, schema.FORMAT + 1))
def test_a_saved_game_opens_and_is_played_on(tmp_path, format):
    table = opened(tmp_path, f"format-{format}.zip")
    seen = json.loads((table.folder / "seen.json").read_text())
    assert within(seen, [table.json(*words) for words in LOOKED_UP])
    assert all(table.pbm("explain", "AV", f"1630-0{month}") for month in (1, 2, 3))

    table.write(GM, "Approve", reply=Sent((table.folder / "draft.eml").read_bytes()))
    table.run()
    assert "An old editorial." in table.last("gazette", "AV").words
    assert (table.folder / "gazettes/1630-01.html").is_file()
    table.month = 4
    assert ["CF", "DL"] in [duel["parties"] for duel in table.play({"AV": "Status"})["duels"]]
    assert table.states()[-1] == "applied"


def opened(tmp_path, name):
    table = Table(tmp_path / "game")
    with zipfile.ZipFile(HERE / name) as saved:
        saved.extractall(table.folder)
    for part in ("new", "cur", "tmp"):
        (table.folder / "mail/inbox" / part).mkdir(parents=True, exist_ok=True)
    table.now = DURING_REVIEW
    return table


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def test_an_older_game_is_backed_up_and_then_migrated(tmp_path):
    table = opened(tmp_path, "format-1.zip")
    table.pbm("status")
    table.pbm("status")
    (backup,) = table.folder.glob("backups/*before-upgrade.db")
    assert query(backup, "PRAGMA user_version") == [(1,)]
    assert query(table.folder / "game.db", "PRAGMA user_version") == [(schema.FORMAT,)]
    table.run()
    letters = "SELECT id, raw FROM raw_letters"
    assert query(table.folder / "game.db", letters) == query(backup, letters)


def test_the_mail_that_waited_in_format_1_leaves_as_it_was_written(tmp_path):
    """That game's outbox was out of reach from its first welcome to its first gazette."""
    table = opened(tmp_path, "format-1-unsent.zip")
    table.now = day(27)
    stored = query(table.folder / "game.db", "SELECT raw FROM raw_mail")
    waited = {mail.id: mail for mail in (Sent(raw) for (raw,) in stored)}
    *sent, mended = table.run()
    assert "running again" in mended.subject
    assert {mail.kind for mail in sent} == {"welcome", "receipt", "notice", "gazette"}
    assert len(sent) == len(waited)
    for mail in sent:
        old = waited[mail.id]
        assert (mail.to, mail.subject, mail.text) == (old.to, old.subject, old.text)
        assert mail.message["In-Reply-To"] == old.message["In-Reply-To"]
        assert mail.kind != "gazette" or mail.html == old.html
    assert b"secret-of-av" not in b"".join(
        str(row).encode()
        for row in query(table.folder / "game.db", "SELECT secret FROM mail_texts")
    )


def test_a_restyled_game_of_the_last_release_plays_on_as_it_would_have(tmp_path):
    """The GM makes his layout again. The results and roster to match are version 0.1.0's."""
    table = opened(tmp_path, "fourth-month.zip")
    table.now = fourth_month.DURING_REVIEW
    later = json.loads((table.folder / "later.json").read_text())

    layout = "gazette/paper.html.j2"
    assert f"`pbm templates {layout}`" in " ".join(table.pbm("doctor", status=1).split())
    (table.folder / "templates" / layout).unlink()
    table.pbm("templates", layout)
    assert " ".join(table.pbm("doctor").split()).count("keep only the lines that you wrote") == 1

    assert within(later["results"], fourth_month.play_on(table, later["letters"]))
    rosters = (later["roster"], table.pbm("roster", "export"))
    assert within(*(list(csv.DictReader(text.splitlines())) for text in rosters))

    assert "Week 1: practise sabre" in table.mails("receipt", "AV")[0].text
    assert "Week 1: practise strength" in table.mails("receipt", "BM")[0].text
    assert "Challenge: Basile Morand, pistols" in table.mails("receipt", "DL")[0].text
    page = (table.folder / "gazettes/1630-11.html").read_text()
    assert "Le Mercure" in page and page.rindex("--red:#006d6f") > page.rindex("--red:#8c2a1c")
    assert not any("Petition:" in mail.text for mail in table.mails("gazette", "AV"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save_a_game(Path(scratch) / "game")
