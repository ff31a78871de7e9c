"""Every kind of SP and of crowns that any chapter declares."""

import pbm.rules.events  # noqa: F401 (it imports each chapter's)
from pbm.rules.core_events import AnyAccount, AnyMerit

MERITS = [merit for of_a_chapter in AnyMerit.__subclasses__() for merit in of_a_chapter]
ACCOUNTS = [account for of_a_chapter in AnyAccount.__subclasses__() for account in of_a_chapter]
