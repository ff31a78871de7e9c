"""A letter without its pictures and other files: all that it says, and little else."""

import base64
import binascii

from pbm.mail.body import EMBEDDED_PICTURE
from pbm.mail.mime import Part

_SMALL = 8 * 2**10  # A part of this size is not worth taking out.


def slimmed(root: Part) -> bytes:
    """Each file keeps its headers, and so its name. The rest stays byte for byte as it came."""
    raw, pieces, at = root.source, [], 0
    for part in root.walk():
        if len(body := part.encoded()) <= _SMALL or (kept := _kept(part)) is None:
            continue
        if (start := raw.find(body, at)) >= 0:
            pieces += [raw[at:start], kept]
            at = start + len(body)
    return b"".join([*pieces, raw[at:]])


def _kept(part: Part) -> bytes | None:
    """What takes the place of its body, or None if that stays."""
    if part.content_type == "text/html" and not part.filename:
        html, pictures = EMBEDDED_PICTURE.subn(b"", part.content())
        match pictures and part.keyword("content-transfer-encoding"):
            case 0:
                return None
            case "base64":
                return base64.encodebytes(html)
            case "quoted-printable":
                return binascii.b2a_qp(html)
        return html
    return None if part.is_text else b""
