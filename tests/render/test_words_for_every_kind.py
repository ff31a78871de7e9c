"""Where a template chooses its words by a kind, each kind has words of its own."""

from datetime import UTC, datetime
from types import SimpleNamespace

import jinja2
import pytest

from pbm.office.letters.intake import TOLD_TO_PLAYER
from pbm.render.mails import write_mail
from pbm.render.pages import Diary
from pbm.render.printer import Printer
from pbm.rules.duelling.arms import SWORDS
from pbm.rules.duelling.bout import End
from pbm.rules.society.events import Suit
from pbm.store.letters import LetterState, StoredLetter, Why
from pbm.store.outbox import Cause

PRINTER = Printer()
NOW = datetime(2021, 1, 1, tzinfo=UTC)
MAN = SimpleNamespace(id="AV", name="Anatole Verdier", alive=True, emails=["av@example.org"])


def all_differ(texts):
    return all(texts) and len(set(texts)) == len(texts)


def fate(**cells):
    letter = StoredLetter(digest="", arrived=NOW, **cells)
    return PRINTER.line("gm/alerts.txt.j2", "fate", letter=letter)


def held(why):
    men = [] if why is Why.NOT_A_REPLY else [MAN]
    return write_mail(PRINTER, "mail/held", why=why, men=men, subject="", sender="").text


def test_every_state_of_a_letter():
    assert all_differ([fate(state=state, why=Why.STRANGER) for state in LetterState])


def test_every_reason_for_holding_a_letter():
    assert all_differ([fate(state=LetterState.HELD, why=why) for why in Why])


def test_every_reason_that_its_sender_is_told_comes_with_a_cure():
    texts = [held(why) for why in (*TOLD_TO_PLAYER, Why.STRANGER, Why.NOT_A_REPLY)]
    assert all_differ(texts)
    assert all("reply to this mail" in " ".join(text.split()) for text in texts)


def test_a_reason_with_no_words_does_not_borrow_those_of_another():
    with pytest.raises(jinja2.UndefinedError):
        held(Why.FORGED)


def test_every_change_of_the_deadline():
    news = {"diary": Diary("1630-01", NOW, NOW), "now": NOW, "restarted": False, "reopened": False}
    mails = [
        write_mail(PRINTER, "mail/deadline", change=change, **news)
        for change in ("paused", "moved", "resumed")
    ]
    assert all_differ([mail.text for mail in mails])


def test_every_end_of_a_suit():
    told = {
        suit: PRINTER.line("gm/weeks.txt.j2", "wooed", it=SimpleNamespace(suit=suit, lady="Zoe"))
        for suit in Suit
    }
    assert told == {
        Suit.WON: "courted Zoe, and won her",
        Suit.REFUSED: "courted Zoe, in vain",
        Suit.CROWDED: "courted Zoe, in vain",
        Suit.HIS_OWN: "visited Zoe, his mistress",
    }


def test_every_end_of_a_practice_bout():
    ends = PRINTER.environment.get_template("sparring/parts.txt.j2").module.ends
    assert all_differ([ends[end] for end in End if end is not End.STANDING])


def test_every_sword_has_a_sample_routine():
    samples = PRINTER.environment.get_template("mail/quarrels.txt.j2").module.sample_routines
    assert set(samples) == set(SWORDS)


def test_every_fault_of_the_games_account():
    causes = [cause for cause in Cause if cause.is_the_accounts]
    assert all_differ([PRINTER.line("gm/bounces.txt.j2", "unplaced", cause=one) for one in causes])
