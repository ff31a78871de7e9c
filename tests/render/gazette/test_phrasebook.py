import re
from collections import Counter

import pytest

from pbm.render.gazette.phrasebook import standard
from pbm.render.printer import BrokenTemplate, Printer
from tests.render.gazette.newsroom import IDLER, LUNGER, PRINTER, SHIRKER, duel, issue

PHRASES = [phrase for slot in standard().values() for phrase in slot]


def restyled(folder, name, text, record=None):
    path = folder / "gazette" / name
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding="utf-8")
    return issue(record or duel(LUNGER, IDLER), Printer(folder))


def test_every_phrase_is_sound_and_new():
    PRINTER.environment.parse("\n".join(phrase.source for phrase in PHRASES))
    assert [one.source for one in PHRASES if re.search(r":|'", one.source)] == []
    sentences = [
        one for one in PHRASES if not re.search("(label|result)$|^the (next|dignity)", one.slot)
    ]
    counts = Counter(one.source for one in sentences)
    assert [source for source, times in counts.items() if times > 1] == []


def test_a_copy_speaks_where_it_can_and_ours_where_it_cannot(tmp_path):
    text = "[end]\n(A.won B.yielded) {{B}} had had enough of {{A}}.\n"
    paper = restyled(tmp_path, "phrases/endings.txt.j2", text)
    assert "had had enough of Aubert." in paper.stories[0].text
    (story,) = issue(duel(LUNGER, SHIRKER), Printer(tmp_path)).stories
    assert "had had enough" not in story.text and "Brissac" in story.text.split(". ", 1)[1]


def test_the_paper_can_be_renamed(tmp_path):
    source = PRINTER.environment.loader.get_source(PRINTER.environment, "gazette/words.txt.j2")[0]
    paper = restyled(tmp_path, "words.txt.j2", source.replace("The Paris Gazette", "Le Mercure"))
    assert "L E   M E R C U R E" in paper.text and "Le Mercure" in paper.html
    assert "Mercure" in paper.mail


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("phrases/endings.txt.j2", "[end]\n\n(A.won) {{A} won.", "line 3"),
        ("paper.txt.j2", "\n{{ paper.sections[-1].pieces[0].crowns }}", "line 2.*crowns"),
        ("mail-paper.html.j2", "\n\n{% if %}", "line 3"),
    ],
)
def test_a_broken_copy_names_its_file_and_line(tmp_path, name, text, fault):
    with pytest.raises(BrokenTemplate, match=f"{name} is broken at {fault}"):
        restyled(tmp_path, name, text)


@pytest.mark.parametrize(
    ("n", "spelt", "nth"),
    [
        (1, "one", "first"),
        (13, "thirteen", "thirteenth"),
        (20, "twenty", "twentieth"),
        (69, "sixty-nine", "sixty-ninth"),
        (112, "one hundred and twelve", "one hundred and twelfth"),
    ],
)
def test_numbers_in_words(n, spelt, nth):
    assert PRINTER.macro("gazette/words.txt.j2", "spelt", n=n) == spelt
    assert PRINTER.macro("gazette/words.txt.j2", "nth", n=n) == nth
