"""The grammar is compiled a rule at a time, so these look at the whole of it."""

import re
from collections import Counter
from pathlib import Path

from parsimonious.grammar import rule_grammar

import pbm.orders
from pbm.common.resources import shipped
from pbm.orders.peg.compiling import compiled
from pbm.orders.peg.matchers import BUILT_IN, NAMES
from pbm.orders.peg.parser import attempt
from pbm.orders.peg.words import rule_sources

CODE = "".join(file.read_text() for file in Path(pbm.orders.__file__).parent.rglob("*.py"))


def references():
    bodies = " ".join(source.partition("=")[2] for source in rule_sources().values())
    return set(re.findall(r"[a-z_]\w*", re.sub(r'"[^"]+"', " ", bodies)))


def test_every_rule_compiles_and_is_defined_once():
    text = "".join(file.read_text() for file in shipped("grammar").glob("*.peg"))
    defined = Counter(re.findall(r"^[^#\s]\S*", text, re.MULTILINE)) + Counter(BUILT_IN.keys())
    assert [rule for rule, times in defined.items() if times > 1] == []
    assert all(map(rule_grammar["rule"].parse, rule_sources().values()))
    assert [compiled(rule).name for rule in defined] == list(defined)


def test_every_reference_has_a_rule_and_every_rule_a_use():
    assert references() - rule_sources().keys() - BUILT_IN.keys() == {*NAMES, "longest"}
    entries = rule_sources().keys() - references()
    gathered = {one for one in entries if re.search("^short_", one)}
    assert {one for one in entries - gathered if f'"{one}"' not in CODE} == {"ordinary"}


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
