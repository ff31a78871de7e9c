"""Letters that are model-written and model-labelled, all from IJ, after a ballot of two challenges.

Each has a `text`, and what it `means` in the taught form. `after` is what he had sent before it.
"""

import json
import re
from pathlib import Path

import pytest

from pbm.office.letters.checking import check, letter_in
from tests.orders.letters import read
from tests.table import Table, day

FOLDER = Path(__file__).with_name("plain")
SOCIETY = "\n[rules.society]\nenabled = true\n"


def gist(receipt):
    """A grievance or a press item may be worded either way."""
    text = re.sub(r"(?s)Press:.*?End press", "Press", "\n".join(receipt.orders))
    return set(re.sub(r"(?m)^(Challenge: .*?), (for|because) .*", r"\1", text).splitlines())


def after_the_ballot(tmp_path, rules=""):
    table = Table(tmp_path / "game")
    table.change_settings("1630-01", "1625-04")  # The letters are for April.
    with (table.folder / "game.toml").open("a") as settings:
        settings.write(rules)
    table.begin((FOLDER / "roster.csv").read_text(encoding="utf-8"))
    for who, whom in (("AB", "CD"), ("GH", "HI")):
        table.write(
            f"{who.lower()}@example.org", f"Challenge: {whom}", password=f"secret-of-{who.lower()}"
        )
    table.run(day(21))
    return table


@pytest.mark.parametrize(
    ("name", "rules", "most_missed"),
    [("letters.json", "", 6), ("society_letters.json", SOCIETY, 5)],
    ids=["duelling", "society"],
)
def test_none_is_misread_or_dropped_in_silence_and_few_need_a_second_letter(
    tmp_path, name, rules, most_missed
):
    missed = []
    with after_the_ballot(tmp_path, rules).game() as game:
        for letter in json.loads((FOLDER / name).read_text(encoding="utf-8")):
            texts = (letter.get("after", "") + letter[key] for key in ("text", "means"))
            got, meant = (check(game, letter_in(text.encode()), "IJ") for text in texts)
            assert gist(got) <= gist(meant), letter["text"]
            # Society's rules may refuse what he meant, such as a rank that he cannot buy.
            assert rules or not meant.errors, letter["text"]
            if gist(got) != gist(meant):
                assert got.errors or got.warnings, letter["text"]
                missed.append(letter["text"])
    assert len(missed) <= most_missed, missed


def test_votes_are_read_against_the_ballot(tmp_path):
    with after_the_ballot(tmp_path).game() as game:
        for text in (
            "Yes to number 1, no to the other one.",
            "against all Hérault's, rest yes",
            "Beaulieu has cause, so yes. Hérault has no case, so I vote against him.",
            "No. 1 ........ for\nNo. 2 ........ against",
        ):
            votes = check(game, letter_in(text.encode()), "IJ").orders
            assert votes == ["Vote: 1 for", "Vote: 2 against"], text


@pytest.mark.parametrize(
    "ending", ["... is what my uncle sent on Friday.", "Would be how a cat plays on Sunday."]
)
def test_orders_that_are_the_subject_of_the_next_sentence_are_not_obeyed(ending):
    assert not read(f"Week 1: rest\nWeek 2: practise sabre\n\n{ending}").orders


def test_a_club_joined_in_a_week_is_not_taken_for_a_regiment(tmp_path):
    with after_the_ballot(tmp_path, SOCIETY).game() as game:
        receipt = check(game, letter_in(b"Week 1: join Red Phillips and drink there"), "IJ")
    assert 'Write "Club: Red Phillips"' in receipt.errors[0].message
