"""Who is meant by a name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from pbm.common.errors import PbmError
from pbm.common.text import fold, near_misses
from pbm.orders import limits
from pbm.orders.peg.vocabulary import vocabulary
from pbm.orders.peg.words import Token, words
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.society.known_ladies import known_ladies
from pbm.rules.world import World

TokenRange = tuple[int, int]

_PART = re.compile(r"[^\W_]+")
_STYLES = frozenset({
    "m", "mr", "monsieur", "sir", "lord", "the", "chevalier", "baron", "vicomte", "viscount",
    "comte", "count", "marquis", "duc", "duke", "private", "subaltern", "captain", "capt", "major",
    "maj", "lieutenant", "lt", "colonel", "col", "brigadier", "general", "gen", "marshal",
    "madame", "mme", "mademoiselle", "mlle", "lady", "ms", "mrs", "miss",
})  # fmt: skip


def _parts(name: str) -> tuple[str, ...]:
    return tuple(_PART.findall(fold(name)))


class _Names:
    """Finds keys by the whole of a name, or by any of its words."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._whole: defaultdict[str, set[str]] = defaultdict(set)
        self._by_part: defaultdict[str, set[str]] = defaultdict(set)
        for key, name in names.items():
            parts = _parts(name)
            self._whole["".join(parts) or fold(name)].add(key)
            # D'Aubenoir is also Aubenoir, and Daubenoir.
            for part in (*parts, *("".join(_parts(word)) for word in name.split())):
                self._by_part[part].add(key)

    def called(self, name: str) -> set[str]:
        return self._whole.get("".join(_parts(name)) or fold(name), set())

    def fitting(self, name: str) -> set[str]:
        parts = _parts(name)
        while parts:
            if found := self.called(" ".join(parts)) or self._sharing(parts):
                return found
            if parts[0] not in _STYLES:
                break
            parts = parts[1:]
        return self.called(name)

    def _sharing(self, parts: Sequence[str]) -> set[str]:
        return set.intersection(*(self._by_part.get(part, set()) for part in parts))

    def near(self, name: str) -> list[str]:
        """The keys that match, or nearly match, the most words of the name."""
        scores: defaultdict[str, int] = defaultdict(int)
        for part in [part for part in _parts(name) if len(part) > 2][:4]:
            if part in self._by_part:
                likely = [part]
            else:
                likely = near_misses(part, self._by_part)
                likely += [known for known in self._by_part if known.startswith(part)]
            for key in set().union(*(self._by_part[one] for one in likely)):
                scores[key] += 1
        best = max(scores.values(), default=0)
        return sorted(key for key, score in scores.items() if score == best)


class Directory:
    """The men of a game and its ladies. Each index is made when it is first needed."""

    def __init__(
        self, world: World, ladies: Iterable[str] = (), rules: Rules | None = None
    ) -> None:
        self.rules = rules
        self.month = world.month
        self.before_the_king = world.matters.before_the_king
        self._men = world.characters
        mistresses = [man.mistress for man in self._men.values() if man.mistress]
        self.fitting = lru_cache(maxsize=256)(self._fitting)
        # A letter may also name a dead man's mistress, and the roster's spelling is the one used.
        self._ladies = known_ladies(world, rules, ladies) | {fold(one): one for one in mistresses}

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {fold(who): who for who in self._men}

    @cached_property
    def _names(self) -> _Names:
        return _Names({who: man.name for who, man in self._men.items()})

    @cached_property
    def _ladies_names(self) -> _Names:
        return _Names({lady: lady for lady in self._ladies.values()})

    @cached_property
    def name_parts(self) -> frozenset[str]:
        """Every word of the men's names and the ladies'."""
        names = (*(man.name for man in self._men.values()), *self._ladies)
        joined = ("".join(_parts(word)) for name in names for word in name.split())
        return frozenset((*joined, *(part for name in names for part in _parts(name)))) - {""}

    @property
    def folded_ids(self) -> Iterable[str]:
        return self._ids.keys()

    def may_start_name(self, word: str) -> bool:
        stems = (word, word.removesuffix("s").rstrip("'"), word.replace("'", ""), *_parts(word))
        return any(one in self.name_parts or one in self._ids or one in _STYLES for one in stems)

    def name_of(self, who: str) -> str:
        return self._men[who].name if who in self._men else who

    def man_of(self, who: str) -> Character | None:
        return self._men.get(who)

    def full_endurance(self, who: str) -> int | None:
        return self._men[who].full_endurance if who in self._men else None

    def is_living(self, who: str) -> bool:
        return who in self._men and self._men[who].alive

    def is_id(self, name: str) -> bool:
        return fold(name) in self._ids

    def _titled(self, name: str) -> list[str]:
        """The men whom a name such as "the Baron" could mean."""
        said = fold(name)
        return [who for who, man in self._men.items() if said == f"the {fold(man.title or '')}"]

    def _fitting(self, name: str) -> list[str]:
        """The ids of all whom the name could mean. The dead count only if no living man does."""
        if name in self._men:
            return [name]
        if who := self._ids.get(fold(name)):
            return [who]
        found = sorted(self._names.fitting(name)) or self._titled(name)
        if not found and name.count("(") == 1:  # As the receipts print him: name (id).
            one, other = (part.strip(" )") for part in name.split("("))
            found = [who for who in self.fitting(one) if who in self.fitting(other)]
        return [who for who in found if self._men[who].alive] or found

    def named_by(self, alias: str) -> list[str]:
        """Those whom a reader would take an alias for. "A" or "de" is no more than a word."""
        found = self._names.fitting(alias.partition(",")[0]) if len(alias) > 2 else set()
        return sorted({*found, *filter(None, [self._ids.get(fold(alias))])})

    def near(self, name: str) -> list[str]:
        """The ids of those for whose names this could be a slip."""
        found = self._names.near(name) or near_misses(name, self._men, limits.CANDIDATES)
        return [who for who in found if self._men[who].alive] or found

    def id_of(self, name: str) -> str:
        found = self.fitting(name)
        if len(found) == 1:
            return found[0]
        men = (found or self.near(name))[: limits.CANDIDATES]
        listed = " or ".join(f"{self.name_of(who)} ({who})" for who in men)
        if found:
            raise PbmError(f'"{name}" could be {listed}. Name him by his id.')
        hint = f"Did you mean {listed}?" if men else "Give an id or a name from the roster."
        raise PbmError(f'No character is called "{name}". {hint}')

    def ladies_fitting(self, name: str) -> list[str]:
        return sorted(self._ladies_names.fitting(name))

    def ladies_near(self, name: str) -> list[str]:
        return near_misses(name, self._ladies.values())

    @cached_property
    def _awkward(self) -> dict[str, list[tuple[str, ...]]]:
        """By first word, longest first: the names that hold a sign or a word of the language.

        One made of nothing else is left out, or a Mr First Blood would change everyone's orders.
        """
        known, found = vocabulary(), defaultdict(list)
        for name in sorted((words(man.name) for man in self._men.values()), key=len, reverse=True):
            ordinary = [word not in known and word[0].isalpha() for word in name]
            if any(ordinary) and not all(ordinary):
                found[name[0]].append(name)
        return found

    def whole_names(self, line: Sequence[Token]) -> tuple[TokenRange, ...]:
        """The runs of tokens that the grammar must take as one word, since each is a man's name."""
        spans: list[TokenRange] = []
        for start, token in enumerate(line):
            for name in self._awkward.get(token.word, ()):
                end = start + len(name)
                free = not spans or spans[-1][1] <= start
                if free and tuple(one.word for one in line[start:end]) == name:
                    spans.append((start, end))
        return tuple(spans)
