"""What society remembers within a month."""

from msgspec import field

from pbm.rules.chapter import Scratch


class SocietyScratch(Scratch):
    # 14.3: each man and lady, her name folded.
    attended: set[tuple[str, str]] = field(default_factory=set)
    # 11.3: the men who could not pay their support.
    unsupported: set[str] = field(default_factory=set)
