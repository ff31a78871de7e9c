"""Letters that are model-written and model-labelled, all from IJ, after a ballot of two challenges.

Each has a `text`, and what it `means` in the taught form. `after` is what he had sent before it.
"""

import json
import re
from pathlib import Path

from pbm.office.letters.checking import check, letter_in
from tests.table import Table, day

FOLDER = Path(__file__).with_name("plain")


def gist(receipt):
    """A grievance or a press item may be worded either way."""
    text = re.sub(r"(?s)Press:.*?End press", "Press", "\n".join(receipt.orders))
    return set(re.sub(r"(?m)^(Challenge: .*?), (for|because) .*", r"\1", text).splitlines())


def test_none_is_misread_or_dropped_in_silence_and_few_need_a_second_letter(tmp_path):
    table = Table(tmp_path / "game").begin((FOLDER / "roster.csv").read_text(encoding="utf-8"))
    for who, whom in (("AB", "CD"), ("GH", "HI")):
        table.write(
            f"{who.lower()}@example.org", f"Challenge: {whom}", password=f"secret-of-{who.lower()}"
        )
    table.run(day(21))
    missed = []
    with table.game() as game:
        for letter in json.loads((FOLDER / "letters.json").read_text(encoding="utf-8")):
            texts = (letter.get("after", "") + letter[key] for key in ("text", "means"))
            got, meant = (check(game, letter_in(text.encode()), "IJ") for text in texts)
            assert not meant.errors and gist(got) <= gist(meant), letter["text"]
            if gist(got) != gist(meant):
                assert got.errors or got.warnings, letter["text"]
                missed.append(letter["text"])
        for text in ("Yes to number 1, no to the other one.", "against all Hérault's, rest yes"):
            votes = check(game, letter_in(text.encode()), "IJ").orders
            assert votes == ["Vote: 1 for", "Vote: 2 against"]
    assert len(missed) <= 6, missed
