"""No letter is skipped, and none blocks the rest."""

from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from pbm.mail import arrival, imap
from pbm.mail.bookmark import Bookmark
from pbm.mail.endpoints import MailError
from pbm.mail.inbox import fetch, probe_inbox
from pbm.mail.visit import Visit
from pbm.store.letters import Letters, LetterState, Why
from tests import servers
from tests.mail.fickle import CHATTER, DRIP, DROP, NIL, OMIT, fickle
from tests.table import Table, day

LATE = day(25, hour=19)  # Just after the deadline.
MINUTE = timedelta(minutes=1)
BUSY = "BAD User is authenticated but not connected."
REFUSALS = ["NO [UNAVAILABLE] Server error", "BAD What?", DROP]


@pytest.fixture
def box(monkeypatch):
    monkeypatch.setenv(servers.PASSWORD_ENV, servers.PASSWORD)
    with fickle() as box:
        yield box


@pytest.fixture
def table(tmp_path, box):
    return three_letters(Table(tmp_path / "game", inbox=box))


@pytest.fixture(params=["imap", "maildir"])
def either(request, tmp_path, box):
    return Table(tmp_path / "game", inbox=box if request.param == "imap" else None)


def three_letters(table, photograph=""):
    table.begin().now = day(10)
    for who in ("AV", "BM", "CF"):
        table.write(who, "Weapon: foil" + (photograph if who == "BM" else ""))
    return table


def answered(table):
    return sorted(mail.to[:2] for mail in table.mails("receipt"))


def held(table):
    with table.game() as game:
        return game.store.letters.in_state(LetterState.HELD)


def drafted(table):
    return bool(table.mails("draft"))


def visit_to(server):
    visit = Visit(day(1), day(11), Bookmark(), set)
    return (one for batch in fetch(server, visit) for one in batch)


@pytest.mark.parametrize("fault", [OMIT, NIL, *REFUSALS])
@pytest.mark.parametrize("part", ["bodies", "listings"])
def test_a_letter_that_does_not_come_holds_the_month_an_hour_and_is_read_at_last(
    table, box, part, fault
):
    getattr(box, part)[2] = fault
    table.run(LATE)
    table.run(LATE + 59 * MINUTE)
    assert (answered(table), held(table), drafted(table)) == (["av", "cf"], [], False)
    table.run(LATE + 60 * MINUTE)
    (aside,) = held(table)
    assert (aside.why, drafted(table)) == (Why.UNFETCHED, True)
    assert 'UID 2 in the folder "INBOX"' in aside.detail
    with table.game() as game:
        assert b"bm@example.org" in game.store.letters.raw(aside)
    getattr(box, part).clear()
    table.run(day(29))
    assert (answered(table), held(table)) == (["av", "bm", "cf"], [])


@pytest.mark.parametrize("uidnext", [True, False])
@pytest.mark.parametrize("uid", [2, 3])
def test_a_letter_that_a_search_leaves_out_is_waited_for(table, box, uid, uidnext):
    box.unsearchable, box.listings, box.uidnext = {uid}, {uid: OMIT}, uidnext
    table.run(LATE)
    assert (len(answered(table)), drafted(table)) == (2, False)
    table.run(LATE + 60 * MINUTE)
    assert drafted(table)
    box.unsearchable, box.listings = set(), {}
    table.run(day(29))
    assert answered(table) == ["av", "bm", "cf"]


def test_what_a_search_hides_is_fetched_by_its_uid(table, box):
    box.unsearchable = {2}
    table.run(LATE)
    assert (answered(table), drafted(table)) == (["av", "bm", "cf"], True)


def test_a_letter_that_the_server_does_not_even_count_is_read_when_it_shows(table, box):
    box.uncounted = {2}
    table.run(day(11))
    table.run(day(12))
    box.uncounted = set()
    table.run(day(19))
    assert answered(table) == ["av", "bm", "cf"]


@pytest.mark.parametrize("missed_first", [False, True])
def test_a_deleted_letter_is_no_trouble(table, box, missed_first):
    if missed_first:
        box.bodies[2] = OMIT
        table.run(LATE - MINUTE)
    del box.letters[2]
    table.run(LATE)
    assert drafted(table)
    box.heard.clear()
    table.run(LATE + 90 * MINUTE)
    assert held(table) == []
    assert [line[:5] for line in box.heard if line[:5] in ("SEARC", "FETCH")] == ["SEARC"]
    table.run(day(1, month=5))
    with table.game() as game:
        assert game.store.facts.bookmark.endswith(";7/3")


@pytest.mark.parametrize("fault", [*REFUSALS, BUSY])
@pytest.mark.parametrize("part", ["bodies", "listings and bodies"])
def test_an_outage_is_blamed_on_no_letter(table, box, part, fault):
    box.bodies = dict.fromkeys([1, 2, 3], fault)
    box.listings = box.bodies if part != "bodies" else {}
    for hours in (0, 2, 50):
        table.run(LATE + 60 * hours * MINUTE, status=1)
    assert (held(table), drafted(table)) == ([], False)
    box.bodies.clear()
    table.run()
    assert (answered(table), drafted(table)) == (["av", "bm", "cf"], True)


def test_the_bookmark_of_the_last_release_carries_on(table, box):
    with table.game() as game, game.transaction():
        game.store.note(bookmark=f"imap://{servers.USER}@{servers.HOST}/INBOX;7/2")
    table.run(day(11))
    assert answered(table) == ["cf"]


def test_years_of_old_mail_are_not_listed(mailbox, monkeypatch):
    monkeypatch.setattr(imap, "LISTED_AT_ONCE", 2)
    listed, real = [], imap._Folder.look
    monkeypatch.setattr(imap._Folder, "look", lambda *a: listed.extend(a[1]) or real(*a))
    times = [day(1) - timedelta(days=99)] * 5 + [day(2)] * 3
    mailbox.extend((b"Subject: %d\r\n\r\n" % n, at, []) for n, at in enumerate(times))
    assert len([*visit_to(mailbox.server)]) == len(listed) == 3


def test_no_sizes_and_a_refused_id_do_no_harm(table, box):
    box.sizes, box.steps["ID"] = False, "BAD Unknown"
    table.run(day(11))
    assert answered(table) == ["av", "bm", "cf"]
    verbs = [line.split()[0] for line in box.heard]
    assert verbs.index("LOGIN") < verbs.index("ID") < verbs.index("EXAMINE")


@pytest.mark.parametrize("step", ["LOGIN", "EXAMINE", "SEARCH", "FETCH"])
def test_exchanges_hiccup_is_a_passing_fault(box, step):
    box.append(b"Subject: x\n\n", day(2))
    box.steps[step] = BUSY
    with pytest.raises(MailError) as caught:
        [*visit_to(box.server)]
    assert caught.value.transient


@pytest.mark.parametrize("fault", [CHATTER, DRIP])
@pytest.mark.parametrize("step", ["GREETING", "LOGIN", "ID", "EXAMINE", "SEARCH", "FETCH"])
def test_an_endless_answer_is_given_up(box, step, fault):
    box.append(b"Subject: x\n\n", day(2))
    box.steps[step] = fault
    server = replace(box.server, time_limit=0.05)
    for errand in (probe_inbox, lambda server: [*visit_to(server)]):
        with pytest.raises(MailError, match="timed out") as caught:
            errand(server)
        assert caught.value.transient


def test_an_endless_letter_or_farewell_holds_up_nothing(box):
    for number in range(3):
        box.append(b"Subject: %d\n\n" % number, day(2))
    box.bodies[1] = box.steps["LOGOUT"] = CHATTER
    got = visit_to(replace(box.server, timeout=0.5))
    assert [one.raw for one in got] == [b"Subject: 1\n\n", b"Subject: 2\n\n"]


class Killed(BaseException):
    """Stands for the death of the process: nothing in pbm may catch it."""


def starve(monkeypatch, room, fate):
    def keep(self, letter, raw, *more, real=Letters.keep, **options):
        if len(raw) > room:
            raise fate
        return real(self, letter, raw, *more, **options)

    monkeypatch.setattr(arrival, "START_BYTES", 2000)
    monkeypatch.setattr(Letters, "keep", keep)


def deaths_before_a_run_lives(table):
    for deaths in range(9):
        try:
            table.run(day(11) + deaths * MINUTE)
        except Killed:
            continue
        return deaths
    return None


@pytest.mark.parametrize(("fate", "deaths"), [(MemoryError, 0), (Killed, 2)])
def test_the_start_of_a_letter_too_big_for_memory_is_read(either, box, monkeypatch, fate, deaths):
    table = three_letters(either, "\n# photograph" * 900)
    with monkeypatch.context() as patch:
        starve(patch, 3000, fate)
        assert deaths_before_a_run_lives(table) == deaths
        assert answered(table) == ["av", "bm", "cf"]
    monkeypatch.setattr(arrival, "START_BYTES", 2000)
    box.validity += 1  # Fetched whole this time, it is still the same letter.
    table.run()
    assert answered(table) == ["av", "bm", "cf"]


def test_a_letter_whose_very_start_is_deadly_is_set_aside(either, monkeypatch):
    table = three_letters(either, "\n# photograph" * 900)
    with monkeypatch.context() as patch:
        starve(patch, 1000, Killed)
        assert deaths_before_a_run_lives(table) == 4
        table.run(day(11, hour=15))
        assert (answered(table), len(held(table))) == (["av", "cf"], 1)
    table.run(day(13))
    assert (answered(table), held(table)) == (["av", "bm", "cf"], [])


def test_an_unreadable_file_is_set_aside_but_not_a_whole_maildir(tmp_path, monkeypatch):
    table = three_letters(Table(tmp_path / "game"))
    shut = sorted((table.folder / "mail/inbox/new").iterdir())

    def opening(path, *args, real=Path.open, **options):  # No mode would keep root out.
        if path in shut:
            raise PermissionError(13, "Permission denied", str(path))
        return real(path, *args, **options)

    monkeypatch.setattr(Path, "open", opening)
    table.run(day(11), status=1)
    table.run(day(12), status=1)
    shut[:] = shut[1:2]
    table.run(LATE)
    assert (answered(table), held(table), drafted(table)) == (["av", "cf"], [], False)
    table.run(LATE + 60 * MINUTE)
    assert shut.pop().name in held(table)[0].detail
    assert drafted(table)
    table.run(day(27))
    assert (answered(table), held(table)) == (["av", "bm", "cf"], [])


def test_a_letter_read_late_does_not_undo_a_later_one(table, box):
    box.bodies[1] = OMIT
    table.write("AV", "Weapon: sabre")
    table.run(day(11))
    box.bodies.clear()
    table.run(day(12))
    assert answered(table).count("av") == 2
    assert "sabre" in str(table.orders("AV")).lower()
