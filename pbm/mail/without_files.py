"""Taking the pictures and other files out of a letter, so that it can be stored small."""

import base64
import binascii

from pbm.mail.body import EMBEDDED_PICTURE
from pbm.mail.mime import Part

_SMALL = 8 * 2**10  # A part of this size is not worth taking out.


def slimmed(root: Part) -> bytes:
    """The letter's bytes without its large files. Their headers stay, and so do their names."""
    raw, pieces, at = root.source, [], 0
    for part in root.walk():
        if len(body := part.encoded()) <= _SMALL or (kept := _kept(part)) is None:
            continue
        if (start := raw.find(body, at)) >= 0:
            pieces += [raw[at:start], kept]
            at = start + len(body)
    return b"".join([*pieces, raw[at:]])


def _kept(part: Part) -> bytes | None:
    """The bytes to store in place of the part's body, or None to keep the body."""
    if part.content_type == "text/html" and not part.filename:
        html, pictures = EMBEDDED_PICTURE.subn(b"", part.content())
        if not pictures:
            return None
        match part.keyword("content-transfer-encoding"):
            case "base64":
                return base64.encodebytes(html)
            case "quoted-printable":
                return binascii.b2a_qp(html)
        return html
    return None if part.is_text else b""
