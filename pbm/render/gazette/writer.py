"""Picks the wording: true to the facts, new to this issue, and if possible new to the reader."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cache

from msgspec import Struct

from pbm.render.gazette.facts import Facts
from pbm.render.gazette.phrasebook import Phrase, Phrasebook
from pbm.render.printer import Printer

_WORDS = "gazette/words.txt.j2"
_OF_A_NUMBER = ("nth", "spelt", "weekday", "times", "look", "unfought", "forfeits")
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
            **{name: self._counting(name) for name in _OF_A_NUMBER},
            "plural": cache(lambda word: self.word("plural", word=word)),
            "several": lambda n, word: self.word("several", n=n, word=word),
            "strokes": lambda counts: self.word("strokes", counts=counts),
            "form": lambda man: self.word("form", record=man.record),
            "because": lambda grievance: self.word("because", grievance=grievance),
        }

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(sorted(+self._used))

    def say(self, cue: Cue, slot: str, jest: bool = True) -> Sentence:
        """A joke that is new, if one is wanted; or else whatever is plain and least worn."""
        phrases = self._suiting(cue, slot)
        plain = [one for one in phrases if not one.joke]
        return self._write(cue, self._new_jokes(phrases, jest) or plain or phrases)

    def offer(self, cue: Cue, slot: str, jest: bool = True) -> Sentence | None:
        """The same, or nothing sooner than an old joke or a sentence that the issue has had."""
        phrases = self._suiting(cue, slot)
        plain = [p for p in phrases if not p.joke and (p.names_someone or not self._used[p.id])]
        choice = self._new_jokes(phrases, jest) or plain
        return self._write(cue, choice) if choice else None

    def quip(self, cue: Cue, slot: str) -> Sentence | None:
        """For a heading that holds nothing but ornament: a new line or none."""
        new = [one for one in self._suiting(cue, slot) if self._is_new(one)]
        return self._write(cue, new) if new else None

    def text(self, slot: str, key: str = "", facts: Facts = frozenset(), /, **words: object) -> str:
        return self.say(Cue(key, facts, words), slot).text

    def word(self, macro: str, **arguments: object) -> str:
        return self._printer.macro(_WORDS, macro, **arguments)

    def unsay(self, line: Sentence) -> None:
        self._used[line.phrase.id] -= 1

    def _suiting(self, cue: Cue, slot: str) -> list[Phrase]:
        return self._book.suiting(slot, cue.facts, {**self._helpers, **cue.words})

    def _counting(self, macro: str) -> Callable[[int], str]:
        return cache(lambda n: self.word(macro, n=int(n)))

    def _is_new(self, phrase: Phrase) -> bool:
        return not self._used[phrase.id] and phrase.id not in self._last_seen

    def _new_jokes(self, phrases: list[Phrase], wanted: bool) -> list[Phrase]:
        return [one for one in phrases if wanted and one.joke and self._is_new(one)]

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
