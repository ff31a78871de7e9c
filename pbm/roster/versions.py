"""An exported row names the version of the man that it shows, so that an edit can be told."""

import hashlib
import re

from msgspec import Struct

from pbm.common.codec import encode
from pbm.common.errors import PbmError
from pbm.roster.causes import Causes, causes_by_holder
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.world import World

# The letter in front keeps a spreadsheet from taking it for a date or a number.
_VERSION = re.compile(r"v(\d{4}-\d\d)-[0-9a-f]{10}")


class Likeness(Struct, frozen=True):
    """A man as he was at one moment."""

    man: Character
    causes: Causes


class Origin(Struct, frozen=True):
    """What a row says of the export that it came from. Those of 0.1.0 give no version."""

    month: str
    draft: int | None = None
    version: str | None = None


def likenesses(world: World) -> dict[str, Likeness]:
    causes = causes_by_holder(world)
    return {who: Likeness(man, causes.get(who, {})) for who, man in world.characters.items()}


def version_of(likeness: Likeness, month: str) -> str:
    """A name for this state of the man.

    It is a digest and not a count, since a restored game would give a count's numbers out again.
    """
    return f"v{month}-{hashlib.sha256(encode(likeness)).hexdigest()[:10]}"


def read_version(text: str, _: Rules) -> str:
    if not _VERSION.fullmatch(version := text.strip().lower()):
        raise PbmError(
            f'"{text}" is not what an export writes here. Put back what it wrote, or export again.'
        )
    return version


def month_of(version: str) -> str:
    return version[1:].rpartition("-")[0]
