"""Joins a story's sentences, with a pronoun for a name wherever nobody could be mistaken."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbm.render.gazette.phrasebook import capital
from pbm.render.gazette.writer import Sentence, Writer

_SUBJECT = re.compile(r"\{\{([AB])(?:\.full)?\}\} (?!and )")
_OPENING_NAME = re.compile(r"\{\{([AB])\}\}(’s | (?!and ))")
_PRINCIPAL = re.compile(r"\{\{([AB])(?:\.full)?\}\}")
_A_THIRD_MAN = re.compile(r"\{\{(?:[\w.]*(?:foe|seconds|forebear)[\w.]*|matter)\}\}")


def paragraph(writer: Writer, lines: Sequence[Sentence]) -> str:
    texts = [line.text for line in lines[:1]]
    for last, line in pairwise(lines):
        opens, text = _OPENING_NAME.match(line.phrase.source), line.text
        was_named = texts[-1] == last.text or _names_in(last) == 1
        if opens and was_named and _may_take_pronoun(line.cue.words[opens[1]], last, line):
            name = capital(line.cue.words[opens[1]]) + opens[2]
            pronoun = writer.word("his" if opens[2] == "’s " else "he")
            text = f"{pronoun} {text.removeprefix(name)}"
        texts.append(text)
    return " ".join(texts)


def _may_take_pronoun(man: object, last: Sentence, line: Sentence) -> bool:
    """He was the subject of the last sentence, and the pronoun cannot be taken for anyone else.

    If that sentence named his opponent too, this one must name the opponent again. A joke often
    brings in somebody else, such as a surgeon or a pigeon.
    """
    if last.phrase.joke:
        return False
    subject = _SUBJECT.match(last.phrase.source)
    if not subject or last.cue.words[subject[1]] != man or _A_THIRD_MAN.search(last.phrase.source):
        return False
    return _names_in(last) == 1 or _names_in(line) == 2


def _names_in(line: Sentence) -> int:
    return len(set(_PRINCIPAL.findall(line.phrase.source)))
