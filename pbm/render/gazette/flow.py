"""Joins a story's sentences, with a pronoun for a name wherever nobody could be mistaken."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbm.render.gazette.phrasebook import capital
from pbm.render.gazette.writer import Sentence, Writer

_SUBJECT = re.compile(r"\{\{([AB])(?:\.full)?\}\} (?!and )")
_OPENING_NAME = re.compile(r"\{\{([AB])\}\}(’s | (?!and ))")
_ANYONE = re.compile(
    r"\{\{(?:[AB](?:\.full)?|[\w.]*(?:foe|enemy|seconds|forebear)[\w.]*|matter|cause)\}\}"
)


def paragraph(writer: Writer, lines: Sequence[Sentence]) -> str:
    texts = [line.text for line in lines[:1]]
    for last, line in pairwise(lines):
        opens, text = _OPENING_NAME.match(line.phrase.source), line.text
        if opens and _was_of_him_alone(last, man := line.cue.words[opens[1]]):
            pronoun = writer.word("his" if opens[2] == "’s " else "he")
            text = f"{pronoun} {text.removeprefix(capital(man) + opens[2])}"
        texts.append(text)
    return " ".join(texts)


def _was_of_him_alone(line: Sentence, man: object) -> bool:
    """A joke does not count: it often brings in somebody else, such as a surgeon or a pigeon."""
    subject = _SUBJECT.match(line.phrase.source)
    if not subject or line.cue.words[subject[1]] != man or line.phrase.joke:
        return False
    return len(_ANYONE.findall(line.phrase.source)) == 1
