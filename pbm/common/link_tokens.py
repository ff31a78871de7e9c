"""The token in a mail's `mailto:` links. It is the unguessable part of that mail's Message-ID."""

import re

# Stands for the token in HTML until the mail leaves. A player's words cannot imitate it, since
# their angle brackets are escaped.
TOKEN = "<pbm-token>"

_TOKEN = re.compile(r"ref-([0-9a-f]{32})", re.I)
_ON_ITS_OWN = re.compile(rf"^[^\S\n]{{0,20}}{_TOKEN.pattern}[^\S\n]*$", re.I | re.M)
_KEY = re.compile(r"<[0-9a-f]{32}@")
# A mail program that makes text of a link puts its address after its label.
_LINK = re.compile(rf"(?<![^\s>])[^\s>]{{0,400}}?{_TOKEN.pattern}\S*", re.I)
_LABEL = re.compile(r"\[[^\[\]]{1,60}»]")
_LINE_START = re.compile(r"\n[> ]*")


def token_of(message_id: str) -> str:
    return f"ref-{message_id[1:].partition('@')[0]}"


def key_in(subject: str) -> str | None:
    """The start of the Message-ID that a subject's token stands for."""
    found = _TOKEN.search(subject)
    return f"<{found[1].lower()}@" if found else None


def pasted_key_in(text: str) -> str | None:
    """The same for a letter copied from the order page, whose token has a line to itself."""
    found = _ON_ITS_OWN.search(text)
    return key_in(found[0]) if found else None


def last_key_in(header: str) -> str | None:
    """The start of a header's last Message-ID that has the form of the game's."""
    keys: list[str] = _KEY.findall(header)
    return keys[-1] if keys else None


def without_token(subject: str) -> str:
    return _TOKEN.sub("", subject).strip()


def without_button_links(text: str) -> str:
    """A reply without the buttons and links that it quotes. Each line keeps its number."""
    text = _LABEL.sub(lambda label: "".join(_LINE_START.findall(label[0])), text)
    if not _TOKEN.search(text):
        return text
    return "\n".join(_LINK.sub("", one) if _TOKEN.search(one) else one for one in text.split("\n"))
