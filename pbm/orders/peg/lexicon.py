"""Which men, ladies and places a plain sentence names."""

from collections.abc import Callable, Sequence
from functools import cached_property

from pbm.orders.names.directory import Directory
from pbm.orders.names.occasions import occasion_named
from pbm.orders.names.places import by_initials, by_squashed_name
from pbm.orders.names.squashing import squashed
from pbm.orders.peg.slips import SHORTEST_IN_NAME, SHORTEST_SLIP, Speller, one_step
from pbm.orders.peg.vocabulary import literals, vocabulary
from pbm.orders.peg.words import Found, Token
from pbm.orders.society.names import offices_fitting, ranks_fitting, regiments_fitting
from pbm.rules.house import Rules

_LONGEST_NAME = 6  # Tokens.
_LONGEST_OCCASION = 10
_SEVERAL = "?"  # In place of the man whom "him" means, where it could be more than one.


class Lexicon:
    """The men, ladies and places of one game. With no directory, a capital makes a name."""

    def __init__(self, directory: Directory | None, rules: Rules, writer: str = "") -> None:
        self._directory, self._rules, self._writer = directory, rules, writer
        self._places = by_squashed_name(rules.cause.places)

    @cached_property
    def speller(self) -> Speller:
        if not (directory := self._directory):
            return Speller(frozenset(), frozenset(self._places))
        return Speller(directory.name_parts, frozenset((*self._places, *directory.folded_ids)))

    def find(self, what: str, line: Sequence[Token], at: int, text: str, him: str = "") -> Found:
        """The longest name of this sort that starts here. `him` is the man last spoken of."""
        if what in ("him", "implied"):
            if what == "him" and line[at].word not in ("him", "you", "thee"):
                return None
            him = self.spoken_of(line[:at], text) or him
            end = at + 1 if what == "him" else at  # An implied man takes up no word.
            return None if him in ("", _SEVERAL) else (end, him)
        if what == "place" and line[at].word == "there":
            place = self._last_place(line[:at], text)
            return (at + 1, place) if place else None
        if what == "myself" and _is_short_for_is(line, at):
            owner = self.find("owner", line, at, text)
            return owner if owner and owner[1] == self._writer else None
        return self._longest_name(what, line, at, text)

    def _longest_name(self, what: str, line: Sequence[Token], at: int, text: str) -> Found:
        """Tries one word, then two, and so on. The method `_WHAT` says whom or what they name."""
        look: Callable[[list[str], str], str | None] = getattr(self, f"_{what}")
        found, said = None, []
        longest = _LONGEST_OCCASION if what == "occasion" else _LONGEST_NAME
        for end, token in enumerate(line[at : at + longest], at + 1):
            if token.word[-1:].isalpha():
                said.append(token.word)
                if not self._may_start(what, said[0]):
                    break
                typed = text[line[at].start : token.end - token.padding]
                if what == "proper" and _joins_without_capitals(line, text):
                    typed = typed.title()
                greets = at == 0 and typed.islower() and typed in vocabulary()
                if not greets and (name := look(said, typed)):
                    found = end, name
                elif what == "occasion" and token.padding:
                    # "Fair" is passed over as padding elsewhere, but may be part of this name.
                    name = look(said, text[line[at].start : token.end])
                    found = (end, name) if name else found
            elif not (said and token.word in ("-", "&", ".")):
                break
            elif token.word == "&":
                said.append("and")
            elif token.word == "." and len(said[-1]) > SHORTEST_SLIP:
                break
        return found

    def _last_place(self, line: Sequence[Token], text: str) -> str | None:
        """What "there" stands for. After "my club", it is no place that he has named."""
        for at in reversed(range(len(line))):
            if line[at].word == "club" and line[at - 1].word in ("my", "his", "the"):
                return None
            if line[at].word != "there" and (found := self.find("place", line, at, text)):
                return found[1]
        return None

    def _may_start(self, what: str, word: str) -> bool:
        """Most words start no man's name, which one look-up can tell."""
        if not self._directory or what not in ("man", "owner", "my_mans", "myself", "lady"):
            return True
        return self._directory.may_start_name(word)

    def spoken_of(self, line: Sequence[Token], text: str) -> str:
        """The other man of the last sentence that names any. It is `_SEVERAL` if it names more."""
        men: set[str] = set()
        for at in reversed(range(len(line))):
            if men and line[at].word in (".", "!", "?"):
                break
            found = self.find("man", line, at, text) or self.find("owner", line, at, text)
            if found and found[1] != self._writer:
                men.add(found[1])
        return _SEVERAL if len(men) > 1 else "".join(men)

    def _man(self, said: list[str], typed: str) -> str | None:
        if said[-1].endswith("'s"):
            return None
        if not self._directory:
            return typed if all(map(self._is_proper, said, typed.split())) else None
        if len(said) == 1 and self._directory.is_id(said[0]):
            ordinary = typed.istitle() and said[0] in vocabulary()
            ordinary |= said[0] in literals("small_word") and not typed.isupper()
            return None if ordinary else self._directory.fitting(said[0])[0]
        if all(word in vocabulary() or len(word) < 3 for word in said):
            return None
        men = self._directory.fitting(" ".join(said))
        return men[0] if len(men) == 1 else None

    def _owner(self, said: list[str], typed: str) -> str | None:
        if not said[-1].endswith("s") or said[-1] in vocabulary() or self._man(said, typed):
            return None
        if not (self._directory or said[-1].endswith("'s")):
            return None
        return self._man([*said[:-1], said[-1][:-1].rstrip("'")], typed[:-1].rstrip("'"))

    def _my_mans(self, said: list[str], typed: str) -> str | None:
        """The name of the writer's own man, as an owner: "Joubert's"."""
        man = self._owner(said, typed)
        return man if man == self._writer else None

    def _myself(self, said: list[str], typed: str) -> str | None:
        man = self._man(said, typed)
        return man if man == self._writer else None

    def _before_the_king(self, said: list[str], typed: str) -> str | None:
        man = self._man(said, typed)
        return man if self._directory and man in self._directory.before_the_king else None

    def _lady(self, said: list[str], typed: str) -> str | None:
        if not self._directory:
            return None if self._place(said, typed) else self._man(said, typed)
        if all(word in vocabulary() or len(word) < 3 for word in said):
            return None
        ladies = self._directory.ladies_fitting(" ".join(said))
        return _only(ladies)

    def _place(self, said: list[str], typed: str) -> str | None:
        name = squashed(" ".join(said))
        place = _only(by_initials(name, self._rules.cause.places))
        if place and name not in vocabulary() and not self._man(said, typed.lower()):
            return place
        name = f"{name}s" if f"{name}s" in self._places else name
        if name not in self._places and len(name) > SHORTEST_IN_NAME:
            apart = name in vocabulary() or (len(said) > 1 and len(said[-1]) == 1)
            name = "" if apart else one_step(name, self._places) or ""
        return self._places.get(name)

    def _regiment(self, said: list[str], typed: str) -> str | None:
        return _only(regiments_fitting(typed, self._rules))

    def _rank(self, said: list[str], typed: str) -> str | None:
        return _only(ranks_fitting(typed, self._rules))

    def _office(self, said: list[str], typed: str) -> str | None:
        if said[0] in ("of", "to", "as") or said[-1] in literals("small_word"):
            return None
        if set(said) <= literals("no_office") | literals("small_word") | {"a"}:
            return None
        return _only(offices_fitting(typed, self._rules))

    def _occasion(self, said: list[str], typed: str) -> str | None:
        if typed.split()[-1].lower() in ("the", "a", "an", "at", "of", "in", "on"):
            return None
        month = self._directory.month if self._directory else None
        named = occasion_named(typed, month, self._rules)
        return named.name if named else None

    def _proper(self, said: list[str], typed: str) -> str | None:
        return typed if len(said) == 1 and self._is_proper(said[0], typed) else None

    @staticmethod
    def _is_proper(word: str, typed: str) -> bool:
        is_id = len(word) == 2 and typed.isupper()
        return typed[0].isupper() and (is_id or word not in vocabulary())


def _joins_without_capitals(line: Sequence[Token], text: str) -> bool:
    """As in "Join jean valcourt". A phone gives no capitals to a name that it does not know."""
    return line[0].word == "join" and len(line) > 3 and text[1:].islower()


def _is_short_for_is(line: Sequence[Token], at: int) -> bool:
    """As in "Fabre's off to the front", where the 's shows no owner."""
    following = line[at + 1].word if at + 1 < len(line) else ""
    return line[at].word.endswith("'s") and following in {"going", *literals("under_way")}


def _only(names: Sequence[str]) -> str | None:
    return names[0] if len(names) == 1 else None
