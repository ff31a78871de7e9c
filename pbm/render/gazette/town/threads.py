"""The town column's threads: which are worth printing, and their telling."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from pbm.render.gazette.facts import Facts, those
from pbm.render.gazette.history import Deed, History
from pbm.render.gazette.paper import Item
from pbm.render.gazette.people import Person
from pbm.render.gazette.writer import Cue, Writer
from pbm.render.wording import listed
from pbm.rules.months import WEEKS, month_index, month_name

_MOST_THREADS = 4
_RECENT_ISSUES = 3
_SAME_KIND = 30  # What a thread loses for each of those issues that had one of its kind,
_SAME_SUBJECT = 12  # and for each in which that one had the same subject too.


class Thread(Struct, frozen=True):
    """Facts that belong together, about one man, lady or club.

    Its phrases are under `thread KIND label` and `thread KIND`. Any under `thread KIND now` say how
    matters stand, and any under `thread KIND remark` are ornament.
    """

    kind: str
    subject: str  # A man's id, or the name of a lady or a club. An issue follows each once.
    worth: int  # From 10 for a habit to 90 for a real story.
    men: tuple[Person, ...]  # The phrases call the first two A and B.
    words: Mapping[str, object]
    facts: Facts = frozenset()
    stage: str | int = ""  # It changes when the story moves on. Until then it rests for a year.
    tells: tuple[tuple[str, str, str], ...] = ()  # The kind, man and `it` of needless notices.

    @property
    def key(self) -> str:
        return f"{self.kind}|{self.subject}|{self.stage}"

    @property
    def topics(self) -> set[str]:
        """No two threads of an issue share one, or they would tell the same facts twice."""
        topics = {self.subject, *(man.id for man in self.men[:1])}
        if lady := self.words.get("lady"):
            topics.add(str(lady))
        return topics


def best_threads(threads: Iterable[Thread], history: History) -> list[Thread]:
    """The most interesting first, no two of a kind. The history ends with this month's page."""
    earlier = history.pages[:-1]
    printed = {key for page in earlier for key in page.threads}
    recent = [key for page in earlier[-_RECENT_ISSUES:] for key in page.threads]

    def interest(thread: Thread) -> int:
        of_its_kind = [key for key in recent if key.startswith(f"{thread.kind}|")]
        same = [key for key in of_its_kind if key.startswith(f"{thread.kind}|{thread.subject}|")]
        return thread.worth - _SAME_KIND * len(of_its_kind) - _SAME_SUBJECT * len(same)

    chosen: list[Thread] = []
    for thread in sorted(threads, key=interest, reverse=True):
        alike = any(one.kind == thread.kind or one.topics & thread.topics for one in chosen)
        if not alike and thread.key not in printed and interest(thread) > 0:
            chosen.append(thread)
            if len(chosen) == _MOST_THREADS:
                break
    return chosen


def tell(thread: Thread, writer: Writer, month: str) -> Item:
    # After "in May", a bare "in the second week" would be taken for May's.
    spanning = any(isinstance(one, Deed) and one.month != month for one in thread.words.values())

    def date(slot: str, then: str, week: int = 0) -> str:
        ago = month_index(month) - month_index(then)
        facts = those({"this_month": ago == 0, "dated": week in WEEKS, "spanning": spanning})
        name = month_name(then) if ago >= 11 else month_name(then).split()[0]
        return writer.text(slot, "", facts, month=name, week=week)

    def when(deed: Deed) -> str:
        return date("the time of a deed", deed.month, deed.week)

    words = {
        **dict(zip("AB", thread.men, strict=False)),
        **thread.words,
        "when": when,
        "the": lambda names: listed(writer.text("the name", it=name) for name in names),
        "during": lambda then: date("the time of a deed", then),
        "since": lambda then: date("the time since", then),
    }
    cue, slot = Cue(thread.key, thread.facts, words), f"thread {thread.kind}"
    lines = (
        writer.say(cue, slot),
        writer.offer(cue, f"{slot} now"),
        writer.quip(cue, f"{slot} remark"),
    )
    text = " ".join(line.text for line in lines if line)
    return Item(writer.say(cue, f"{slot} label").text, text)
