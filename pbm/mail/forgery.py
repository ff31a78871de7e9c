"""What the GM's provider found when it checked a letter's sender (RFC 8601)."""

import re
from collections.abc import Iterable

_RESULT = re.compile(r"\s*(spf|dkim|dmarc)(?:/\d+)?\s*=\s*(\w+)")
_HEADER_READ = 20_000
_MICROSOFT = ("outlook.com", "office365.com", "hotmail.com", "live.com", "microsoft.com")
_MICROSOFT_SIGNS, _PROTON_SIGNS = "mx.microsoft.com", "mail.protonmail.ch"
_PROTON = ("protonmail.ch", "protonmail.com", "proton.me")


def forgery(authentication_results: Iterable[str], provider: str) -> str | None:
    """Why the letter seems forged, if it does.

    Only the provider's topmost verdict counts: the sender may have written those below it.
    """
    provider = provider.strip().lower()
    results: dict[str, set[str]] = {}
    for place, header in enumerate(authentication_results):
        clauses = _without_remarks(header[:_HEADER_READ].lower()).split(";")
        name = "".join(clauses[0].split()[:1])
        # Microsoft's older form has no name, so any `provider` serves for Microsoft.
        microsoft = _RESULT.match(clauses[0]) or (not place and name == _MICROSOFT_SIGNS)
        if not (_is_from(name, provider) or (microsoft and not results)):
            if results:
                break
            continue
        found: dict[str, set[str]] = {}
        for result in filter(None, map(_RESULT.match, clauses)):
            found.setdefault(result[1], set()).add(result[2])
        if results and len(found) > 1:
            break
        results = found | results  # The first word on each method stands.
        # Proton gives each method a header, and always gives all three. With another provider,
        # a method that it left out could be supplied by the sender.
        if results and (len(found) > 1 or not _within(name, *_PROTON)):
            break
    return _verdict(results, provider)


def _is_from(name: str, provider: str) -> bool:
    return _within(name, provider) or any(
        _within(provider, *domains) and name == signature
        for domains, signature in ((_MICROSOFT, _MICROSOFT_SIGNS), (_PROTON, _PROTON_SIGNS))
    )


def _within(name: str, *domains: str) -> bool:
    return any(name == domain or name.endswith("." + domain) for domain in domains)


def _verdict(results: dict[str, set[str]], provider: str) -> str | None:
    dmarc = results.get("dmarc", set())
    if "fail" in dmarc:
        return f"{provider} found that it fails DMARC"
    # "none" and the errors say only that DMARC gave no answer.
    if dmarc & {"pass", "bestguesspass"}:
        return None
    others = {method: results.get(method, set()) for method in ("spf", "dkim")}
    failed = [method.upper() for method, found in others.items() if found & {"fail", "hardfail"}]
    if failed and not any("pass" in found for found in others.values()):
        return f"{provider} found that it fails {' and '.join(failed)}"
    return None


def _without_remarks(header: str) -> str:
    """Comments and quoted strings repeat what the sender wrote, which may look like a result."""
    kept, depth, quoting = [], 0, False
    for token in re.findall(r'\\.|[()"]|[^\\()"]+', header):
        if token == '"' and not depth:
            quoting = not quoting
        elif quoting:
            continue
        elif token in ("(", ")"):
            depth = max(0, depth + (1 if token == "(" else -1))
        elif not depth:
            kept.append(token)
    return "".join(kept)
