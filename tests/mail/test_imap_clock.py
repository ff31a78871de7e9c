from datetime import UTC, datetime

from pbm.mail.imap_session import opened
from tests.mail.fickle import fickle

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


def test_a_session_can_idle_until_a_letter_comes(dovecot):
    mailbox = dovecot.fresh()
    with opened(mailbox.server) as session:
        session.client.idle()
        mailbox.append(b"Subject: Dawn\r\n\r\n", NOON)
        news = session.client.idle_check(timeout=10)
        session.client.idle_done()
    assert (1, b"EXISTS") in news


def test_a_search_may_answer_with_more_than_a_megabyte():
    uids = range(10**9, 10**9 + 100_000)
    with fickle() as box:
        box.letters = dict.fromkeys(uids, (b"", NOON))
        with opened(box.server) as session:
            assert session.uids_from(1) == [*uids]
