"""What needs the GM's eye in a month."""

from collections import defaultdict
from collections.abc import Iterator

from pbm.common.schedule import DAY
from pbm.office.game import Game
from pbm.office.letters.held import as_told, awaiting_word, late_letters
from pbm.office.month.court_news import court_news
from pbm.office.month.review import is_stale
from pbm.office.month.silence import months_silent
from pbm.office.month.unjudged import unjudged
from pbm.office.outbox.bounced import by_fault
from pbm.office.outbox.sending import lost_ballots, refused_mail
from pbm.office.roster.next_month import waiting_changes
from pbm.render.pages import Topic
from pbm.rules import rulings as r
from pbm.rules.duelling.bout import End
from pbm.rules.events import Record
from pbm.rules.honour.events import Arming, Counted, Died, Duel, Verdict
from pbm.rules.society import events as s
from pbm.rules.standing import Fit
from pbm.rules.telling import ForGM
from pbm.rules.world import pair
from pbm.store.asides import Sort

FEUD_MONTHS = 2  # So many months running is a feud.
LONG_SILENCE = 2  # Months.


def attention(game: Game, record: Record | None) -> list[Topic]:
    """What the GM should look at, by topic, the weightiest first.

    With no record, it is only what is known before the draft.
    """
    topics: dict[str, list[str]] = {}
    for macro, details in list(_items(game, record)):
        line = game.printer.line("gm/attention.txt.j2", macro, **details)
        title, _, text = line.partition(" | ")
        topics.setdefault(title, []).append(text)
    return [Topic(title, lines) for title, lines in topics.items()]


def _items(game: Game, record: Record | None) -> Iterator[ForGM]:
    if record:
        yield from _war(record)
        yield from _duels(record)
        yield from _retold(game, record)
    yield from _post(game)
    if record:
        yield from _left_to_him(game, record)
        yield from _society(game, record)
        yield from court_news(record, ends_the_game=record.month == game.settings.game.last_month)
    yield from _rulings(game, record)
    yield from _told(game)
    for line in waiting_changes(game):
        yield "waiting_change", {"change": line}
    for text in game.printer.passed_over.notes():
        yield "passed_over", {"text": text}
    if record:
        yield from _by_man(game, record)


def letters_listed(game: Game) -> list[int]:
    """The numbers of the letters that `attention` puts before him."""
    letters = [*awaiting_word(game), *game.store.letters.unsolicited(), *late_letters(game)]
    return [one.number for one in letters if one.number]


def _duels(record: Record) -> Iterator[ForGM]:
    men = record.after.characters
    for death in record.every(Died):
        yield "death", {"man": men[death.who], "killer": men[death.killer], "week": death.week}
    for duel in record.every(Duel):
        for me, him in (duel.outcome.sides, duel.outcome.sides[::-1]):
            details: dict[str, object] = {
                "man": men[me.who],
                "other": men[him.who],
                "mine": me.weapon,
                "his": him.weapon,
            }
            if me.end is End.SPARED:
                yield "spared", {"man": men[me.who]}
            if me.fencing and me.fencing.fit in (Fit.NONE_SENT, Fit.NONE_FITS):
                yield "default_orders" if me.fencing.fit is Fit.NONE_SENT else "unfitting", details
        if duel.arming is Arming.UNWARNED:
            yield "unwarned", {"men": [men[who] for who in duel.parties]}
    for feud in record.after.feuds:
        if feud.month == record.month and feud.months_running >= FEUD_MONTHS:
            yield "feud", {"men": [men[who] for who in feud.pair], "months": feud.months_running}
    for count in record.every(Counted):
        if count.verdict is Verdict.HELD_OVER:
            one = count.challenge
            yield "held_over", {"challenge": one, "men": [men[one.challenger], men[one.challenged]]}


def _war(record: Record) -> Iterator[ForGM]:
    men = record.after.characters
    for death in record.every(s.Fell):
        yield "fell_at_front", {"man": men[death.who], "conduct": death.bearing}
    for campaign in record.every(s.Campaigned):
        if campaign.spared:
            yield "spared", {"man": men[campaign.who]}


def _society(game: Game, record: Record) -> Iterator[ForGM]:
    """Who rose, fell, was honoured or is in debt.

    Men who moved alike share a line, so that a large game's list stays short.
    """
    men, moves = record.after.characters, defaultdict(list)
    for one in record.every(s.Weighed):
        if one.after != one.before:
            moves[one.after > one.before, one.after, one.unsupported].append(men[one.who])
    for (rose, sl, unsupported), those in sorted(moves.items(), reverse=True):
        yield "rose" if rose else "fell", {"men": those, "sl": sl, "unsupported": unsupported}
    for honour in record.events:
        if isinstance(honour, s.Titled | s.MadeDirector | s.FirstGentleman):
            yield honour.macro, {"man": men[honour.who]}
    if game.rules.society.enabled:
        for man in record.after.living:
            if man.debt:
                yield "debtor", {"man": man, "overdue": man.is_overdue(record.month)}


def _retold(game: Game, record: Record) -> Iterator[ForGM]:
    """A warning for each story that the GM rewrote and that may no longer fit its duel.

    His story does not change when a ruling or a letter changes the duel.
    """
    duels = {" ".join(pair(*duel.parties)): duel for duel in record.every(Duel)}
    for his in game.store.rewrites.of_month(record.month):
        men, duel = record.after.characters, duels.get(his.key)
        details: dict[str, object] = {"men": [men[who] for who in his.key.split()]}
        if duel:
            names = {who: men[who].name for who in duel.parties}
            yield "retold", details | {"duel": duel, "names": names}
        else:
            yield "retold_in_vain", details


def _post(game: Game) -> Iterator[ForGM]:
    store, men = game.store, game.world.characters
    for letter in awaiting_word(game):
        yield "held", {"letter": as_told(game, letter)}
    if letters := store.letters.unsolicited():
        yield "strangers", {"letters": letters}
    for letter in late_letters(game):
        man, arrived = men[str(letter.who)], game.local(letter.arrived)
        yield "late", {"letter": letter, "man": man, "arrived": arrived}
    for mail in store.outbox.waiting():
        if mail.attempts:
            yield "stuck", {"mail": mail, "subject": store.outbox.subject(mail)}
    if old := [m for m in store.outbox.waiting() if not m.attempts and game.now - m.queued > DAY]:
        yield "unsent", {"count": len(old)}
    refused = refused_mail(game)
    for mail in refused:
        if not mail.bounced:
            yield "refused", {"mail": mail, "subject": store.outbox.subject(mail)}
    for mails in by_fault(mail for mail in refused if mail.bounced):
        yield "bounced", {"mails": mails}
    for mails in by_fault(lost_ballots(game)):
        yield "lost_ballots", {"mails": mails}


def _left_to_him(game: Game, record: Record) -> Iterator[ForGM]:
    men = record.after.characters
    silent = defaultdict(list)
    for who, months in months_silent(game, record).items():
        if months >= LONG_SILENCE:
            silent[months].append(men[who])
    for months in sorted(silent, reverse=True):
        yield "silent", {"men": silent[months], "months": months}
    for event in record.events:
        if told := event.for_gm():
            macro, details = told
            yield macro, {"man": men[event.concerns[0]], **details}


def _told(game: Game) -> Iterator[ForGM]:
    for one in game.store.asides.of_month(game.month.month, Sort.TOLD):
        yield "told", {"man": game.world.characters[one.who], "text": one.text}


def _by_man(game: Game, record: Record) -> Iterator[ForGM]:
    for who, lines in unjudged(game, record).items():
        for one in lines:
            text = game.printer.line("gm/unjudged.txt.j2", "marked", it=one)
            yield "left_by", {"man": record.after.characters[who], "text": text}


def _rulings(game: Game, record: Record | None) -> Iterator[ForGM]:
    for one in game.store.rulings.of_month(game.month.month):
        if not one.undone:
            idle = record is not None and not is_stale(game) and not _had_effect(one.ruling, record)
            yield "ruling", {"ruling": one, "idle": idle}


def _had_effect(ruling: r.Ruling, record: Record) -> bool:
    """Whether the ruling had anything to work on this month.

    It has nothing if, say, the GM named the wrong man.
    """
    duels = record.every(Duel)
    sides = [side for duel in duels if duel.outcome.fought for side in duel.outcome.sides]
    match ruling:
        case r.Spare(who):
            at_front = any(one.who == who and one.spared for one in record.every(s.Campaigned))
            return at_front or any(side.who == who and side.end is End.SPARED for side in sides)
        case r.PlayFool(who):
            return any(side.who == who and not side.fencing for side in sides)
        case r.PickBlock(who):
            return any(side.who == who and side.fencing for side in sides)
        case r.SetTerms(one, other) | r.OrderDuel(one, other):
            return any({one, other} == set(duel.parties) for duel in duels)
        case r.GrantCause(holder, against):
            return any(
                (one.holder, one.against) == (holder, against) for one in record.after.causes
            )
    return True
