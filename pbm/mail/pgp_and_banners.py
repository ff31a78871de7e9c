"""Removing what programs add to a letter: PGP's armour, and warnings of an external sender."""

import re
from itertools import islice

from pbm.mail.game_knowledge import GameKnowledge

_SEAL = re.compile(r"-----(BEGIN|END) PGP (SIGNATURE|PUBLIC KEY BLOCK)-----")
_ARMOUR = {
    "headers": re.compile(r"(Hash|Charset|NotDashEscaped): .*"),
    "seal": re.compile(r"[\w+/=]*|(Version|Comment|Charset): .*"),
}

_BANNER_LINES, _BANNER_WIDTH, _WRAPPED = 8, 600, 50
_OUTSIDE = r"extern\w*|ext|outside|außerhalb|extérieur\w*|estern[oa]|buiten|often get|untrusted"
_ALARM = r"caution|warning|attention|achtung|vorsicht|attenzione|atención|let op|alert"
_OF_MAIL = (
    r"e?-?mails?|messages?|courriel|correo|nachricht|senders?|absender|expéditeur|afzender|source"
    r"|originated|organi[sz]a\w+|links?|liens?|enlaces|attachments?|anhänge|jointes|bijlagen"
    r"|cli[cq]\w*|klick\w*|open\w*|recogni[sz]e|content|safe|phishing|suspicious|learn|important"
)
_RULE = re.compile(r"\s*[-_=*]{4,}\s*")
_FROM_OUTSIDE = re.compile(rf"(?i)\b(?:{_OUTSIDE})\b")
_CUE = re.compile(rf"(?i)\b(?:{_OUTSIDE}|{_ALARM}|{_OF_MAIL})\b")
_PERSONAL = re.compile(r"(?i)\b(?:i|me|my|wait|hold|yet|not now|approv\w*|publish\w*|draft)\b")
_TAG = re.compile(
    rf"(?i)\[[^\[\]]*]|[(<{{*]+ ?(?:{_OUTSIDE}|{_ALARM})\b[\w :-]*[)>}}*]+"
    rf"|^\W*(?:(?:{_OUTSIDE}|{_ALARM})(?: e-?mail| sender)?\b\W*)+"
)


def without_pgp(lines: list[str]) -> list[str]:
    """The lines with inline PGP's armour blanked, and its escapes undone (RFC 9580, 7)."""
    kept: list[str] = []
    within = ""
    for line in lines:
        bare = line.strip()
        if bare == "-----BEGIN PGP SIGNED MESSAGE-----":
            within, line = "headers", ""
        elif seal := _SEAL.fullmatch(bare):
            within, line = "seal" if seal[1] == "BEGIN" else "", ""
        elif within in _ARMOUR and _ARMOUR[within].fullmatch(bare):
            line = ""
        elif within in ("headers", "text"):
            # Signing may strip the space from a signature's mark.
            within, line = "text", "-- " if bare == "- --" else line.removeprefix("- ")
        kept.append(line)
    return kept


def banner_lines(lines: list[str], known: GameKnowledge) -> list[int]:
    """The numbers of the opening lines that warn of an external sender, and of their borders."""
    found: list[int] = []
    said = ((at, line.strip()) for at, line in enumerate(lines) if re.search(r"\w", line))
    for at, line in islice(said, _BANNER_LINES):
        words = re.findall(r"\w+", line[:_BANNER_WIDTH])
        if len(line) > _BANNER_WIDTH or not words or _PERSONAL.search(line):
            break
        above = lines[at - 1].rstrip() if at - 1 in found else ""
        unfinished = len(above) > _WRAPPED and above[-1] not in ".!]*"
        cues = len(_CUE.findall(line))
        runs_on = unfinished and (cues or (line[0].islower() and line.endswith(".")))
        labels = words[0], line.partition(":")[0]
        if any(map(known.is_keyword, labels)) or not (runs_on or cues >= min(2, len(words))):
            break
        found.append(at)
    if not any(_FROM_OUTSIDE.search(lines[at]) for at in found):
        return []
    return found + [at for at, line in enumerate(lines[: found[-1] + 3]) if _RULE.fullmatch(line)]


def untagged(subject: str) -> str:
    """The subject without tags such as [EXTERNAL]."""
    return _TAG.sub("", subject[:_BANNER_WIDTH]).strip()
