"""The three lines that open a player's gazette: his month, its outcome, and what he must do."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from pbm.render.ballot import Form
from pbm.render.court import heirs
from pbm.render.pages import Diary
from pbm.render.printer import Printer
from pbm.render.private.chapters import DEED_READERS
from pbm.rules.characters import Character
from pbm.rules.core_events import AtFront, Courted, Visited
from pbm.rules.duelling.bout import End, Side
from pbm.rules.events import Event, Record
from pbm.rules.honour.events import Counted, Died, Duel, Verdict
from pbm.rules.house import Rules
from pbm.rules.schools.events import Exercised, Practised, Studied, Taught
from pbm.rules.world import World

_WORDS = "mail/briefing.txt.j2"
_MOST_DEEDS = 3
# The weightiest first. Each is a key of `deeds` in the template.
_DEEDS = (
    "killed by", "fell", "saved", "was saved",
    "first", "titled", "disgraced", "took office", "director", "killed",
    "champion", "brought down", "was denounced", "cleared", "left office", "resigned office",
    "talked of",
    "mentioned", "promoted", "beat", "lost to", "drew", "refused", "was refused", "put out",
    "denied office", "denounced", "made instructor", "won", "lost", "marched", "returned", "bought",
    "enlisted", "joined", "petitioned", "voted down", "spurned", "rejected", "seconded", "served",
    "hosted", "toadied", "visited", "went", "trained", "taught",
)  # fmt: skip
_LESSER = ("spurned", "rejected", "visited", "went")
# Each of these says that he served.
_OF_WAR = {"fell", "saved", "was saved", "mentioned", "promoted", "returned"}


class Deed(Struct, frozen=True):
    kind: str
    of: list[str]  # The men, ladies, places or ranks, each once.


class Briefings:
    """Made once for all the players. `world` is the new month's, with the GM's changes."""

    def __init__(
        self, printer: Printer, record: Record, rules: Rules, world: World, diary: Diary
    ) -> None:
        self._printer, self._record, self._rules, self._diary = printer, record, rules, diary
        self._world = world
        self._names = {who: man.name for who, man in record.after.characters.items()}
        self._points = record.status_points()
        self._deeds = defaultdict[str, dict[str, list[str]]](dict)
        for event in record.events:
            for who, kind, it in self._read(event):
                self._deeds[who].setdefault(kind, []).append(it)
        self._due = defaultdict[str, list[str]](list)
        for both in sorted({cause.pair for cause in world.causes}):
            a, b = (world.characters[who] for who in both)
            if a.in_paris and b.in_paris:
                self._due[a.id].append(b.name)
                self._due[b.id].append(a.name)

    def lines(self, man: Character, form: Form | None, *, named: bool = False) -> list[str]:
        """`form` is None for a man who is out of the game. `named` is for a player with several."""
        was = self._record.before.characters.get(man.id)
        played = was is not None and was.alive
        text = self._printer.macro(
            _WORDS,
            "lines",
            man=man,
            named=named,
            month=self._record.month,
            was=was if played else None,
            earned_sl=self._record.after.characters[man.id].sl if played else None,
            deeds=list(islice(self._best(man.id), _MOST_DEEDS)),
            sp=self._points.get(man.id, 0),
            due=self._due[man.id],
            form=form,
            diary=self._diary,
            heir=self._heir(man),
        )
        return [" ".join(line.split()) for line in text.split("\n\n") if line.strip()]

    def _heir(self, man: Character) -> str:
        if not heirs.is_owed_an_heir(man, self._rules):
            return ""
        return heirs.offer(self._printer, man, self._world, self._rules).strip()

    def _best(self, who: str) -> Iterator[Deed]:
        """His deeds, the weightiest first.

        A lesser deed leaves out whatever a weightier one has named. So a lady whom he won is not
        also one whom he courted in vain, or called on.
        """
        done, told = self._deeds[who], set[str]()
        for kind in _DEEDS:
            if kind not in done or (kind == "served" and _OF_WAR & done.keys()):
                continue
            of = list(dict.fromkeys(done[kind]))
            if new := [it for it in of if kind not in _LESSER or it not in told]:
                told.update(filter(None, new))
                yield Deed(kind, new)

    def _read(self, event: Event) -> Iterator[tuple[str, str, str]]:
        """Who did it, its kind, and to whom or what."""
        match event:
            case Duel():
                yield from self._duel(event)
            case Counted(verdict=Verdict.VOTED_DOWN, challenge=it):
                yield it.challenger, "voted down", self._names[it.challenged]
            case Died():
                yield event.who, "killed by", self._names[event.killer]
            case Visited():
                yield event.who, "went", event.activity.place
            case Courted():
                yield event.who, "visited", event.activity.lady
            case Practised() | Studied() | Exercised():
                yield event.who, "trained", ""
            case Taught():
                yield event.who, "taught", ""
            case AtFront():
                yield event.who, "served", ""
        for read in DEED_READERS:
            yield from read(event, self._names, self._rules)

    def _duel(self, duel: Duel) -> list[tuple[str, str, str]]:
        deeds, sides = [], duel.outcome.sides
        for me, him, attendance in zip(sides, sides[::-1], duel.attendance, strict=True):
            kind = _kind_of_duel(me, him, duel.outcome.winner)
            if me.end is not End.DEAD or kind == "killed":
                deeds.append((me.who, kind, self._names[him.who]))
            deeds += [(who, "seconded", self._names[me.who]) for who in attendance.seconds]
        return deeds


def _kind_of_duel(me: Side, him: Side, winner: str | None) -> str:
    if me.end is End.DECLINED:
        return "refused"
    if him.end is End.DECLINED:
        return "was refused"
    if him.end is End.DEAD:
        return "killed"
    if winner is None:
        return "drew"
    return "beat" if winner == me.who else "lost to"


def proof_briefing(printer: Printer, record: Record, rules: Rules, diary: Diary) -> None:
    """Words one briefing, so that a broken copy of its template stops the draft."""
    for man in record.after.living[:1]:
        form = Form(character=None, at_front=False, questions=[], stances={}, standing=[], duels=[])
        alone = replace(record, events=())
        Briefings(printer, alone, rules, record.after, diary).lines(man, form)
