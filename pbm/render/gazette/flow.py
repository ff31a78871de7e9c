"""Joins a story's sentences, with a pronoun for a name wherever nobody could be mistaken."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pbm.render.gazette.phrasebook import capital
from pbm.render.gazette.writer import Sentence

_SUBJECT = re.compile(r"\{\{([AB])(?:\.full)?\}\} (?!and )")
_ANYONE = re.compile(
    r"\{\{(?:[AB](?:\.full|\.seconds)?|[\w.]*(?:foe|enemy)[\w.]*|matter|seconds.*?)\}\}"
)


def paragraph(lines: Sequence[Sentence], pronoun: str) -> str:
    texts = [line.text for line in lines[:1]]
    for last, line in pairwise(lines):
        man, text = _subject(line), line.text
        opening = capital(man) + " "
        # "He" is safe only after a sentence that names nobody else.
        alone = len(_ANYONE.findall(last.phrase.source)) == 1
        if man and man == _subject(last) and alone and text.startswith(opening):
            text = f"{pronoun} {text.removeprefix(opening)}"
        texts.append(text)
    return " ".join(texts)


def _subject(line: Sentence) -> object:
    opens = _SUBJECT.match(line.phrase.source)
    return opens and line.cue.words[opens[1]]
