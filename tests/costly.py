"""The costliest letters known, each as the bytes that follow its From and Subject."""

from itertools import product

from pbm.common.reading_limit import LINES
from pbm.mail.arrival import MAX_LETTER_BYTES

SPARS = "".join(
    f"Spar: {sword}, mirror\n" for sword in ("rapier", "sabre", "foil", "dagger", "cutlass")
)


def plain(text, kind="plain", name=""):
    named = f"; name={name}" if name else ""
    return f"Content-Type: text/{kind}; charset=utf-8{named}\n\n{text}\n"


def mixed(*parts):
    return (
        "Content-Type: multipart/mixed; boundary=cut\n\n"
        + "".join(f"--cut\n{part}" for part in parts)
        + "--cut--\n"
    )


def numbered(line, count):
    return "".join(line.format(n=n, far=1000 + n) + "\n" for n in range(count))


def stalling(conditionals):
    """Both men block until they tire, and try every conditional at every action."""
    return f"{SPARS}Routine: anything\nSurrender: never\nDefault: B\n{conditionals}"


def letters(password):
    head = f"Password: {password}\n"
    near_passwords = " ".join("passwo" + "".join(end) for end in product("bcfghjklmn", repeat=4))
    texts = {
        "long bouts": stalling(""),
        "many conditionals": stalling(numbered("B and action > {far}: L", LINES - 50)),
        "many tests": stalling(numbered("B and " * 600 + "action > {far}: L", 13)),
        "long choices": stalling(numbered("action = {n}: " + "B-*-" * 900 + "B", 13)),
        "slips": SPARS + numbered("Wepon{n}: sabr, rapeir", LINES - 10),
        "wrong values": numbered("Week 1: practse sabr {n}", LINES - 10),
        "prose": numbered("I shall fight him {n} x", LINES - 10),
        "plain words": numbered("wk1 prac sabbre, {n} for and I will chalenge him so", LINES - 10),
        "notes": numbered("GM: a b c d e f g {n}\n", LINES - 10),
        "challenges": "Challenge: MBBC, week 1\nChallenge: MBBD\nChallenge: none\n"
        * (LINES // 3 - 3),
        "addresses": numbered("Address: a{n}@example.org", LINES - 200),
        "blank lines": "\n" * 2**21,
        "long lines": (near_passwords * 2 + "\n") * 4,
        "quotes": "On Monday, Jean wrote:\n" * 45_000,
    }
    for name, text in texts.items():
        yield name, plain(head + text)
    yield "markup", plain(f"<p>{head}</p>" + "<b>a</b><br>" * 250_000, "html")
    files = (
        plain(numbered(f"Week 1: rest\nWepon{k}: sabr", 2), name=f"{k}.txt") for k in range(490)
    )
    yield "attachments", mixed(plain(head), *files)
    photo = "Content-Type: image/jpeg; name=a.jpg\nContent-Transfer-Encoding: base64\n\n"
    photo += ("A" * 76 + "\n") * ((MAX_LETTER_BYTES - 2**20) // 77)
    markup = plain("<b></b>" * 39_000 + "<p>&gt;</p>" * 900, "html")
    quotes = plain("On Monday, Jean wrote:\n>\n" * 9_000)
    yield (
        "all at once, in 36 MiB",
        mixed(plain(head + texts["many conditionals"]), markup, quotes, photo),
    )
