"""A GM's copies of the templates, made before an upgrade."""

import pytest

from pbm.render import printer
from pbm.render.printer import BrokenTemplate, Printer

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
