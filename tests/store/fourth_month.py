"""Saves a society game of version 0.1.0 in the review of its fourth month, with what came next.

Run this file with that version's `pbm` and `tests` on the path, and give it the zip to write.
"""

import json
import random
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.table import GM, MEN, Sent, Table, day

DURING_REVIEW = day(27, month=4)
RESTYLED = {
    "gazette/words.txt.j2": ("The Paris Gazette", "Le Mercure"),
    "site/style.css.j2": ("#8c2a1c", "#006d6f"),
    "gazette/paper.html.j2": ("<section", "<hr><section"),
    "gazette/phrases/town.txt.j2": ("We learn with regret", "We hear with sorrow"),
}
WEEKS = [
    *("practise sabre", "practise strength", "school, rapier", "rest", "write a sonnet"),
    *("carouse", "carouse and gamble", "my club", "toady to {other}, otherwise carouse"),
    *("court Toinette, spending 40", "court Margot", "visit my mistress", "visit the theatre"),
    *("join Royal Marines", "join KM"),
]
OTHER_ORDERS = [
    *("Challenge: {other}, week 2, sabre", "Challenge: {other}, pistols", "Seconds: {other}"),
    *("Surrender: first blood", "Decline: never\nDefault: S-*-L\nSurrender: first blood"),
    *("Club: Red Phillips", "Resign: club", "Resign: regiment", "Buy: Subaltern", "Live: grandly"),
    *("Give: 20 to {other}", "Borrow: 150", "Repay: all", "Guests: anyone"),
    "Volunteer: 2 months\nConduct: reckless",
]


def letters(dice):
    """A letter from each man for one month."""
    written = {}
    for who in MEN:
        lines = [f"Week {week}: {dice.choice(WEEKS)}" for week in range(1, 5)]
        lines += dice.sample(OTHER_ORDERS, 3)
        other = dice.choice([man for man in MEN if man != who])
        written[who] = "\n".join(lines).format(other=other)
    return written


def play_into_review(folder, dice):
    """It ends with an offer unanswered, a receipt and a notice unsent, and a letter unread."""
    table = Table(folder)
    table.change_settings("[rules.swords]", "[rules.society]\nenabled = true\n[rules.swords]")
    table.begin()
    for name, (standard, his) in RESTYLED.items():
        table.pbm("templates", name)
        copy = folder / "templates" / name
        assert standard in copy.read_text()
        copy.write_text(copy.read_text().replace(standard, his))
    for _ in range(3):
        table.play(letters(dice))
    table.draft(letters(dice))
    (folder / "draft.eml").write_bytes(table.last("draft", GM).message.as_bytes())
    offer = table.ask("DL", "I challenge Morand with pistols")
    assert "Yes" in offer.words, offer.words
    (folder / "offer.eml").write_bytes(offer.message.as_bytes())

    outbox = folder / "mail/outbox"
    shutil.rmtree(outbox)
    outbox.write_text("A file in the outbox's place stops all mail.")
    table.write("AV", "Week 1: practise sabre", Subject="Unsent")
    table.pbm("run", status=1)
    outbox.unlink()
    table.write("BM", "Week 1: practise strength", Subject="Unread")
    return table


def play_on(table, later_letters):
    """Answers the offer, approves the draft, and returns each month's results from the first."""
    table.now, table.month = DURING_REVIEW, 5
    table.write("DL", "Yes", reply=Sent((table.folder / "offer.eml").read_bytes()))
    table.write(GM, "Approve", reply=Sent((table.folder / "draft.eml").read_bytes()))
    table.run()
    for month in later_letters:
        table.play(month)
    return [table.json("results", f"1630-{month:02}") for month in range(1, table.month)]


def save(path, folder, seed):
    dice = random.Random(seed)
    table = play_into_review(folder, dice)
    # Nobody writes in the fifth month, so that it is played on the letters sent during review.
    later_letters = [{}, *(letters(dice) for _ in range(6))]
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as saved:
        for pattern in ("game.toml", "game.db", "*.eml", "templates/**/*.j2", "mail/inbox/new/*"):
            for file in folder.glob(pattern):
                saved.write(file, file.relative_to(folder))
        results = play_on(table, later_letters)
        later = {"letters": later_letters, "results": results}
        saved.writestr("later.json", json.dumps(later | {"roster": table.pbm("roster", "export")}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        save(sys.argv[1], Path(scratch) / "game", seed=1)
