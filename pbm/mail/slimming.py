"""A letter without its pictures and other files: all that it says, and little else."""

import base64
import binascii
import re

from pbm.mail.mime import Part, parse

_EMBEDDED_PICTURE = re.compile(rb"data:image/[\w.+-]{1,20};base64,[\w+/=\r\n]+")
_SMALL = 8 * 2**10  # A part of this size is not worth taking out.


def slimmed(raw: bytes) -> bytes:
    """Each file keeps its headers, and so its name."""
    pieces, at = [], 0
    for part in parse(raw).walk() if len(raw) > _SMALL else ():
        if part.children or len(part.body) <= _SMALL or (kept := _kept(part)) is None:
            continue
        if (start := raw.find(part.body, at)) >= 0:
            pieces += [raw[at:start], kept]
            at = start + len(part.body)
    return b"".join([*pieces, raw[at:]])


def _kept(part: Part) -> bytes | None:
    """What takes the place of its body, or None if that stays."""
    name, kind = part.filename.lower(), part.content_type
    if kind == "text/html" and not name:
        html, pictures = _EMBEDDED_PICTURE.subn(b"", part.content())
        match pictures and part.headers.keyword("content-transfer-encoding"):
            case 0:
                return None
            case "base64":
                return base64.encodebytes(html)
            case "quoted-printable":
                return binascii.b2a_qp(html)
        return html
    is_text = name.endswith(".txt") or (kind == "text/plain" and "." not in name)
    return None if is_text or kind.endswith("delivery-status") else b""
