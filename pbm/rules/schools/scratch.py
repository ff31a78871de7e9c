"""What the schools remember within a month."""

from msgspec import field

from pbm.rules.chapter import Scratch


class SchoolsScratch(Scratch):
    # 9.5: the instructors who have taught a week.
    taught: set[str] = field(default_factory=set)
    # 9.4: what each man's regiment has paid of his fees.
    subsidies: dict[str, int] = field(default_factory=dict)
