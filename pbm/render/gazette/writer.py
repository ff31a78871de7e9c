"""Picks the wording: true to the facts, new to this issue, and if possible new to the reader."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache

from msgspec import Struct

from pbm.render.gazette.facts import Facts
from pbm.render.gazette.phrasebook import Phrase, Phrasebook
from pbm.render.printer import Printer

_WORDS = "gazette/words.txt.j2"
_APTNESS = 0.2  # How far each claim lifts a phrase above those that would suit any duel.


class Cue(Struct, frozen=True):
    """What a phrase is chosen for, and filled from."""

    key: str
    facts: Facts = frozenset()
    words: Mapping[str, object] = {}
    who: str = ""  # The man whom it calls A.
    at: int = 0  # The action, or the exchange of fire, that it tells of.

    def plus(self, facts: Facts = frozenset(), at: int = 0, /, **words: object) -> "Cue":
        return Cue(self.key, self.facts | facts, {**self.words, **words}, self.who, at)


class Sentence(Struct, frozen=True):
    text: str
    phrase: Phrase
    cue: Cue


class Writer:
    """One issue's."""

    def __init__(self, printer: Printer, seed: str, recent: Collection[str] = ()) -> None:
        self.seed, self._printer, self._book = seed, printer, Phrasebook(printer)
        self._last_seen = {phrase: when for when, phrase in enumerate(recent)}
        self._used: Counter[str] = Counter()
        self._helpers = {
            "nth": cache(lambda n: self.word("nth", n=n)),
            "spelt": cache(lambda n: self.word("spelt", n=n)),
            "weekday": cache(lambda n: self.word("weekday", n=n)),
            "plural": cache(lambda word: self.word("plural", word=word)),
            "because": lambda grievance: self.word("because", grievance=grievance),
        }

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(sorted(+self._used))

    def say(self, cue: Cue, slot: str) -> Sentence:
        """Whatever is true and least worn."""
        return self._write(cue, self._book.suiting(slot, cue.facts))

    def offer(self, cue: Cue, slot: str) -> Sentence | None:
        """Nothing, sooner than repeat the issue."""
        fresh = [one for one in self._book.suiting(slot, cue.facts) if not self._used[one.id]]
        return self._write(cue, fresh) if fresh else None

    def text(self, slot: str, key: str = "", facts: Facts = frozenset(), /, **words: object) -> str:
        return self.say(Cue(key, facts, words), slot).text

    def word(self, macro: str, **arguments: object) -> str:
        return self._printer.macro(_WORDS, macro, **arguments)

    def unsay(self, line: Sentence) -> None:
        self._used[line.phrase.id] -= 1

    def is_stale(self, line: Sentence) -> bool:
        return line.phrase.id in self._last_seen

    def _write(self, cue: Cue, phrases: list[Phrase]) -> Sentence:
        def wear(phrase: Phrase) -> tuple[bool, int, int, float]:
            # Each phrase has its own lot for each cue, so that what another story takes from the
            # stock changes this one only if it takes the very same phrase.
            lot = hashlib.sha256(f"{self.seed}\0{cue.key}\0{phrase.id}".encode()).digest()
            luck = int.from_bytes(lot[:4]) / 2**32
            return (
                # If a phrase must serve twice, let it be one that other names will make new.
                self._used[phrase.id] > 0 and not phrase.names_someone,
                self._used[phrase.id],
                self._last_seen.get(phrase.id, -1),
                luck - _APTNESS * len(phrase.needs),
            )

        phrase = min(phrases, key=wear)
        self._used[phrase.id] += 1
        return Sentence(self._book.fill(phrase, {**self._helpers, **cue.words}), phrase, cue)
