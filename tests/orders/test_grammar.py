"""The grammar is compiled a rule at a time, so these look at the whole of it."""

import re
from math import inf
from pathlib import Path

import pytest
from parsimonious.exceptions import BadGrammar

import pbm.orders
from pbm.common.resources import shipped
from pbm.orders.peg import dialect
from pbm.orders.peg.compiling import compiled
from pbm.orders.peg.grammar import definitions, read_grammar
from pbm.orders.peg.matchers import BUILT_IN, NAMES
from pbm.orders.peg.notation import Choice, Named, Peek, Quoted, Repeat, Series, leaves, read_rules
from pbm.orders.peg.parser import attempt
from pbm.orders.peg.vocabulary import vocabulary

CODE = "".join(file.read_text() for file in Path(pbm.orders.__file__).parent.rglob("*.py"))
ALL_CODE = "".join(file.read_text() for file in Path(pbm.__file__).parent.rglob("*.py"))


def references(rule):
    return {leaf.rule for leaf in leaves(rule.body) if isinstance(leaf, Named)}


def unknown(rules):
    return set().union(*map(references, rules.values())) - {*rules, *BUILT_IN, *NAMES}


def unused(rules, entries):
    reached, waiting = set(), set(entries)
    while waiting:
        reached |= waiting
        waiting = {name for one in waiting & rules.keys() for name in references(rules[one])}
        waiting -= reached
    return rules.keys() - reached


def grammar_of(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.peg").write_text(text)
    return read_grammar(folder)


def test_every_rule_compiles_and_none_hides_a_built_in():
    assert [compiled(rule).name for rule in definitions()] == list(definitions())
    assert not definitions().keys() & {*BUILT_IN, *NAMES, "longest"}


def test_every_reference_has_a_rule():
    assert unknown(definitions()) == set()


def test_every_rule_has_a_use():
    entries = {one for one in definitions() if f'"{one}"' in ALL_CODE or one.startswith("short_")}
    # `ordinary` is there only to put its words in the vocabulary.
    assert unused(definitions(), entries) == {"ordinary"}


@pytest.mark.parametrize(
    ("listing", "ending"),
    [("keyword", "_key"), ("order", "_key"), ("order", "_plain"), ("work", "_work")],
)
def test_every_kind_is_listed_in_kinds_peg(listing, ending):
    kinds = {rule for rule in definitions() if rule.endswith(ending)}
    assert kinds - references(definitions()[listing]) == set()


def test_an_unknown_reference_and_rules_that_only_use_each_other_are_found(tmp_path):
    rules = grammar_of(tmp_path, a='top = word hat\nping = "a" pong\npong = "b" ping?')
    assert unknown(rules) == {"hat"}
    assert unused(rules, {"top"}) == {"ping", "pong"}


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"a": 'hat = "x"', "b": 'hat = "y"'}, "hat is defined in a.peg and again in b.peg"),
        ({"a": 'hat = "x"\nhat = "y"'}, "hat is defined in a.peg and again in a.peg"),
        ({"a": 'hat = "x"\ncap = ("y"'}, "a.peg: .*line 2"),
        ({"a": 'hat = ~"x+"'}, "a.peg: .*whole words"),
    ],
)
def test_a_faulty_grammar_is_refused_by_its_file(tmp_path, files, complaint):
    with pytest.raises(BadGrammar, match=complaint):
        grammar_of(tmp_path, **files)


def test_the_notation():
    a, b = Named("a"), Quoted("b c")
    assert read_rules("# Only a comment.") == []
    assert read_rules('x = longest / a  # Why.\n  / !a ("b c" / a)+\ny = &a "b c"?') == [
        ("x", Choice((a, Series((Peek(a, True), Repeat(Choice((b, a), False), 1, inf)))), True)),
        ("y", Series((Peek(a, False), Repeat(b, 0, 1)))),
    ]


def test_a_changed_file_is_read_afresh(tmp_path):
    for word in ("hat", "cap", "hat"):
        assert grammar_of(tmp_path, a=f'x = "{word}"')["x"].body == Quoted(word)


def test_a_chapter_keeps_its_words_from_other_games(monkeypatch):
    assert "society" in dialect.CHAPTER_NAMES
    monkeypatch.setattr(dialect, "CHAPTER_NAMES", ("navy",))
    files = ("navy.peg", "plain_navy.peg", "navyblue.peg", "weeks.peg")
    assert [one for one in files if dialect.belongs_to_a_chapter(Path(one))] == list(files[:2])


def test_the_vocabulary_lacks_the_words_of_society():
    assert "challenge" in vocabulary()
    assert "repays" not in vocabulary()


def test_a_rule_passed_over_at_its_first_word_still_says_what_it_expected():
    stuck = attempt("challenge_value", "AM, 7 sabres")
    assert (stuck.token.word, stuck.expected) == ("sabres", {"pace", "paces"})
    assert {"week", "foil", "by", "turns", "because"} <= attempt(
        "challenge_value", "AM, ?"
    ).expected


def test_every_problem_has_its_wording_and_every_wording_a_use():
    for file in ("form", "meaning", "prose"):
        source = (shipped("templates") / f"problems/{file}.txt.j2").read_text()
        worded = set(re.findall(r"% macro ([a-z]\w*)", source))
        assert worded == set(re.findall(rf'"{file}\.(\w+)"', CODE))
