"""The letters that cost the email package most, in the form of those in tests.costly."""

from pbm.mail.arrival import MAX_LETTER_BYTES
from tests.costly import mixed, plain


def letters(text):
    return ((name, mixed(plain(text), part)) for name, part in parts())


def nested(part, depth):
    for level in range(depth):
        part = f"Content-Type: multipart/mixed; boundary=b{level}\n\n--b{level}\n{part}"
    return part


def parts():
    """Parts at the limits of pbm.mail.mime, or past those at which a letter's start is read."""
    file = "Content-Type: image/jpeg; name=a.jpg\nContent-Transfer-Encoding: base64\n\n"
    room = MAX_LETTER_BYTES - 2**12
    yield "a photograph, 3 deep", nested(file + ("A" * 76 + "\n") * (room // 77), 2)
    yield "short lines, 20 deep", nested(file + "--\n" * (room // 3), 19)
    yield "bare carriage returns", file + "\n" + "\r" * room
    yield "a file full of dashes", file + ("--" * 38 + "\n") * (room // 77)
    yield "one line", file + "A" * room
    yield "four lines", file + ("A" * (2**23 - 9) + "\n") * 4
    yield "padding", "Content-Transfer-Encoding: base64\n\n" + ("QQ==" * 19 + "\n") * (room // 77)
    yield "unlabelled bytes", "\n" + ("\x81é\x01" * 15 + "\n") * (room // 77)
    parameters = 'Content-Type: text/plain; a="' + ";" * 900 + "\n" + "X: y\n" * 9 + "\nx\n"
    yield "parameters", "--cut\n".join([parameters] * 490)
