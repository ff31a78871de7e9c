"""`pbm phrases`, which lists what a GM may use in a phrasebook."""

from click.testing import CliRunner

from pbm.cli.phrases import phrases
from pbm.render.gazette.meanings import MEANINGS
from pbm.render.gazette.phrasebook import known_facts, standard


def listed(*words, code=0):
    result = CliRunner().invoke(phrases, words)
    assert result.exit_code == code, result.output
    return result.output


def test_every_heading_is_listed_under_its_file():
    lines = listed().splitlines()
    assert {line.strip(" []") for line in lines if line.startswith("  [")} == set(standard())
    assert lines[lines.index("  [obituary death]") - 1] == "gazette/phrases/obituaries.txt.j2"


def test_every_fact_is_listed():
    names = {line.split(":")[0] for line in listed("--facts").splitlines()}
    assert {fact.replace("B.", "A.") for fact in known_facts()} <= names


def test_a_heading_shows_its_facts_words_and_lines():
    shown = listed("obituary", "feud")
    assert "Facts: had_beaten had_lost\nWords: A B beat beaten times()\n" in shown
    assert "(had_beaten -had_lost) Until that last meeting" in shown
    assert "Words: A A.full B B.full nth() week\n" in listed("[Obituary death]")


def test_a_misspelt_heading_gets_a_hint():
    assert "obituary feud" in listed("obituary", "fued", code=2)


def test_no_meaning_outlives_its_fact():
    assert set(MEANINGS) - known_facts() == set()
