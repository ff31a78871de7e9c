"""Fifty model-written letters from a new player, each sent by mail in the sample game.

Each is read rightly, or its receipt lets him mend it at the first try. Beside `text` and `meant`:

before     an earlier letter that it presumes
errors     the lines that draw an error
warnings   the lines that draw a warning, leaving aside advice on his play
says       what the receipt must say for him to mend it
meanwhile  orders that he did not mean, which stand with a warning until he does
mended     his reply to the receipt; with `copied`, the receipt quotes every line of it
answer     words of the answer to what he asked for
orders     all that stands in the end, worked out from `meant`
"""

import copy
import re
import shutil
import tomllib
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from pbm.mail.quotes import split_text
from pbm.orders.reader import read_orders
from tests.table import Table, day

JULES = "jules@example.org"
LETTERS = [
    letter
    for file in sorted(Path(__file__).with_name("hurried").glob("*.toml"))
    for letter in tomllib.loads(file.read_text(encoding="utf-8"))["letter"]
]


@pytest.fixture(scope="module")
def balloted(tmp_path_factory):
    roster = (Path(__file__).with_name("hurried") / "roster.csv").read_text(encoding="utf-8")
    table = Table(tmp_path_factory.mktemp("hurried") / "game")
    settings = table.folder / "game.toml"  # The letters were written for an April.
    settings.write_text(settings.read_text("utf-8").replace("1630-01", "1630-04"), "utf-8")
    table.begin(roster)
    table.write("gaspard@example.org", "Challenge: Duvernay", password="mule-or-no-mule")
    table.run(day(21))
    return table


@pytest.fixture
def table(balloted, tmp_path):
    table = copy.copy(balloted)
    table.folder = shutil.copytree(balloted.folder, tmp_path / "game")
    table._numbers, table._read = count(100), {}
    return table


def reply(table, text):
    return table.ask(
        JULES, text, reply=table.last("receipt" if text == "Yes" else "welcome", JULES)
    )


def lines_under(title, receipt):
    section = re.search(rf"^{title}\n(.*?)(?=^[A-Z ]+$|\Z)", receipt.text, re.MULTILINE | re.DOTALL)
    return sorted({int(n) for n in re.findall(r"(?m)^Line (\d+):", section[1] if section else "")})


def doubted(table, text):
    """The lines whose reading is in doubt, as against those that draw advice."""
    with table.game() as game:
        reading = read_orders(split_text(text).own, game.rules, game.directory, writer="JT")
    return {one.line for one in reading.warnings}


def standing(table):
    """Less the heading under which his loose duelling orders are kept."""
    lines = (line for order in table.orders("JT") for line in order.splitlines())
    return sorted(line for line in lines if line != "Routine: anything")


def test_the_letters_are_as_they_were_first_written():
    digest = sha256("".join(letter["text"] for letter in LETTERS).encode()).hexdigest()
    assert (len(LETTERS), digest[:16]) == (50, "c992fb3037e3f7b1")


@pytest.mark.parametrize("letter", LETTERS, ids=lambda letter: str(letter["id"]))
def test_a_letter_is_read_rightly_or_mended_at_the_first_try(table, letter):
    if before := letter.get("before"):
        reply(table, before)
    orders, warnings = letter.get("orders", []), set(letter.get("warnings", []))
    receipt = reply(table, letter["text"])
    assert lines_under("ERRORS", receipt) == letter.get("errors", [])
    sections = "WAITING FOR YOUR YES", "PLEASE CHECK", "WORTH KNOWING"
    warned = {line for title in sections for line in lines_under(title, receipt)}
    assert doubted(table, letter["text"]) <= warnings <= warned
    assert set(standing(table)) - {*orders, before} == set(letter.get("meanwhile", []))

    if mended := letter.get("mended"):
        copied = letter.get("copied")
        for words in [f'"{line}"' for line in mended.splitlines()] if copied else letter["says"]:
            assert words in receipt.words
        receipt = reply(table, mended)
        assert lines_under("ERRORS", receipt) == lines_under("NOT READ AS ORDERS", receipt) == []
        assert doubted(table, mended) == set()
    assert standing(table) == sorted(orders)
    if answer := letter.get("answer"):
        assert answer in receipt.words
