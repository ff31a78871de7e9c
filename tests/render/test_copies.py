"""A GM's copies of the templates, made before an upgrade."""

import zipfile
from pathlib import Path

import jinja2
import pytest

from pbm.render import printer
from pbm.render.printer import BrokenTemplate, Printer
from tests.table import FATAL, FRIENDLY, GM, Table, day

RELEASED = Path(__file__).with_name("released-templates.zip")
# These are printed where there is no game, or where a copy may be the fault.
NEVER_FROM_A_COPY = (
    *("desk/", "game.toml", "gm/demo", "gm/founded", "gm/trouble"),
    *("sparring/balance", "sparring/trial"),
)
WORDS = """\
{% set mark = "!" %}
{% set reasons = {"old": "ours", "new": "added" ~ mark, "deep": {"a": 1, "b": 2} } %}
{% macro hail(man, rank="") %}Hail {{ rank }}{{ man }}{% endmacro %}
{% macro why(key) %}{{ reasons[key] }}{% endmacro %}
{% macro toast(man) %}{{ hail(man, rank="Sir ") }}{{ mark }}{% endmacro %}
"""
OLD_WORDS = """\
{% set reasons = {"old": "his", "deep": {"a": 7} } %}
{% macro hail(man) %}Ho {{ man }}{% endmacro %}
{% macro why(key) %}({{ reasons[key] }}){% endmacro %}
"""


@pytest.fixture
def upgraded(tmp_path, monkeypatch):
    """Makes a printer from our templates and his copies, each given by name."""

    def make(ours, his):
        for folder, files in (("ours", ours), ("his", his)):
            (tmp_path / folder).mkdir(exist_ok=True)
            for name, text in files.items():
                (tmp_path / folder / name).write_text(text)
        monkeypatch.setattr(printer, "shipped", lambda _: tmp_path / "ours")
        return Printer(tmp_path / "his")

    return make


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("{{ w.toast('AV') }}", "Ho AV!"),
        ("{{ w.mark }}", "!"),
        ("{{ w.why('old') }}{{ w.why('new') }}", "(his)(added!)"),
        ("{{ w.reasons.deep.a }}{{ w.reasons.deep.b }}", "72"),
        ("{{ w.hail('AV', 'Sir ') }}", "Ho AV"),
        ("{% from 'words' import toast, mark %}{{ toast('AV') }}{{ mark }}", "Ho AV!!"),
    ],
)
def test_what_a_copy_lacks_comes_from_ours(upgraded, page, printed):
    ours = {"words": WORDS, "page": "{% import 'words' as w %}" + page}
    assert upgraded(ours, {"words": OLD_WORDS}).render("page") == printed


def test_a_copy_compiled_before_an_upgrade_is_completed_after_it(upgraded):
    his = {"words": OLD_WORDS}
    assert upgraded({"words": OLD_WORDS}, his).macro("words", "hail", man="AV", rank="") == "Ho AV"
    assert upgraded({"words": WORDS}, his).macro("words", "toast", man="AV") == "Ho AV!"


def test_a_copy_of_a_page_gets_new_keys_and_none_of_our_text(upgraded):
    ours = {"page": "{% set t = {'a': 1, 'b': 2} %}{% set n = 1 // 0 %}Ours {{ n }}"}
    his = {"page": "{% set t = {'a': 7} %}His {{ t.a }}{{ t.b }}"}
    assert upgraded(ours, his).render("page") == "His 72"


def test_a_fault_in_a_completed_copy_is_given_its_own_line(upgraded):
    his = {"words": OLD_WORDS.replace("Ho {{ man }}", "{{ nobody }}")}
    with pytest.raises(BrokenTemplate, match="words is broken at line 2"):
        upgraded({"words": WORDS}, his).macro("words", "toast", man="AV")


def test_a_game_is_played_with_every_released_template_as_a_copy(tmp_path, monkeypatch):
    """If this fails, a template is handed less than it was, or is not used any more."""
    table, used, load = Table(tmp_path / "game"), set(), jinja2.Template.from_code

    def from_code(environment, code, *rest):
        used.add(Path(code.co_filename))
        return load(environment, code, *rest)

    monkeypatch.setattr(jinja2.Template, "from_code", from_code)
    with zipfile.ZipFile(RELEASED) as released:
        released.extractall(table.folder)
    copies = table.folder / "templates"
    table.begin()
    slips = "Chalenge: BM\nChallenge: ZZ\nDefault: Q\nWeek 9: rest\nVote: 7 for\nI shall fight BM."
    for text in (
        slips,
        "Challenge: CF, week 1",
        "Help",
        "Status",
        "Spar: sabre",
        "Check\nDefault: S",
    ):
        table.ask("AV", text)
    table.ask("AV", "Cancel: challenge CF\nI will rest in week 2.\n-- \nWeek 3: rest")
    table.pbm("notice", table.file("The bridge is shut."))
    table.pbm("deadline", "pause")
    table.pbm("deadline", "resume")
    table.write("BM", "Week 1: rest", password="not-his")
    table.write("stranger@example.org", "Week 1: rest")
    table.run()
    table.pbm("letters", "list")
    table.pbm("status")
    for number in (18, 19, 20):
        table.run(day(number))
    for who, text in (FATAL | FRIENDLY).items():
        table.write(who, text)
    table.run(day(21))
    table.write("DL", "Vote: 1 for\nVote: 2 for")
    for number in (24, 25, 26):
        table.run(day(number))
    draft = table.last("draft", GM)
    for text in ("Status", "Help", "Frobnicate"):
        table.ask(GM, text, reply=draft)
    table.run(day(30))
    table.ask(GM, "Approve", reply=table.last("draft", GM))
    table.pbm("results")
    table.pbm("explain", "AV")

    kinds = {mail.kind for mail in table.mails()}
    assert kinds >= {"welcome", "receipt", "ballot", "reminder", "draft", "gazette"}
    assert not [mail.subject for mail in table.mails() if "is broken" in mail.words]
    names = {path.relative_to(copies).as_posix() for path in copies.rglob("*.j2")}
    ignored = {name for name in names if copies / name not in used}
    assert not sorted(name for name in ignored if not name.startswith(NEVER_FROM_A_COPY))
