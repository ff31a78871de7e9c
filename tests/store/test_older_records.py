"""A record of format 1 or 2 is given, as it is read, what today's events carry."""

import pytest

from pbm.common.codec import decode, encode
from pbm.rules import orders as o
from pbm.rules.core_events import Recovered
from pbm.rules.events import Record
from pbm.store.older_documents import updated
from tests.paris import man
from tests.rules.salon import month
from tests.rules.test_society_properties import months

SINCE_ADDED = {
    "Points": ("about", "regiment", "rank"),
    "Crowns": ("about", "regiment", "rank"),
    "RankBought": ("was",),
    "Recovered": ("constitution", "full"),
}


def stored_by_format_2(record):
    old = decode(encode(record), dict)
    del old["format"]
    for event in old["events"]:
        for field in SINCE_ADDED.get(event["type"], ()):
            event.pop(field, None)
    return encode(old)


@pytest.mark.parametrize("seed", range(3))
def test_it_comes_out_as_the_rules_would_now_write_it(seed):
    for _, record in months(seed):
        assert decode(updated("record", stored_by_format_2(record)), Record) == record


def test_a_recovery_after_a_week_at_the_gym_counts_the_new_constitution():
    weak = man("A", endurance=1, constitution_weeks=99)
    record = month(weak, A=[o.Week(2, o.Exercise("constitution"))])
    read = decode(updated("record", stored_by_format_2(record)), Record)
    figures = [(one.constitution, one.full) for one in read.every(Recovered)]
    assert figures == [(10, 100), (11, 110), (11, 110), (11, 110)]


def test_a_record_of_today_is_read_as_it_is():
    stored = encode(month(man("A")))
    assert updated("record", stored) is stored
