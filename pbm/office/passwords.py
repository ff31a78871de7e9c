"""Making passwords up, checking them, and hiding them wherever they turn up."""

import hmac
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from pbm.common.text import fold
from pbm.office.batches import welcome_batch
from pbm.office.game import Game, keyed_hash
from pbm.rules.characters import Character
from pbm.store.accounts import Account

MASK = "********"
_WORD = re.compile(r"[^\W_]+")


def random_password() -> str:
    """Three words that a phone can type, such as bamiro-tuleka-sonevi: 55 bits."""

    def word() -> str:
        return "".join(secrets.choice("bdfgklmnprstvz") + secrets.choice("aeiou") for _ in range(3))

    return "-".join(word() for _ in range(3))


def _letters_and_digits(password: str) -> str:
    """The part of a password that is compared: its letters and digits, without case.

    Phones add capitals and full stops, and wrap at hyphens.
    """
    return "".join(_WORD.findall(fold(password)))


def matches(account: Account, password: str) -> bool:
    return hmac.compare_digest(
        keyed_hash(account.salt, _letters_and_digits(password)), account.digest
    )


def address_of(man: Character) -> str:
    return man.emails[0].lower() if man.emails else ""


def issue_password(game: Game, man: Character, password: str | None = None) -> None:
    """Gives the man a new password, which the next run sends in a welcome.

    A reply to earlier mail no longer proves who he is.
    """
    game.store.outbox.end_vouchers(man.id)
    replace_password(game, man, password)


def replace_password(game: Game, man: Character, password: str | None = None) -> None:
    """Gives the man a new password in place of one that was lost.

    A reply to earlier mail still proves who he is.
    """
    store, password, salt = game.store, password or random_password(), secrets.token_hex(16)
    old, essence = store.accounts.get(man.id), _letters_and_digits(password)
    store.accounts.put(
        Account(
            who=man.id,
            address=address_of(man),
            salt=salt,
            digest=keyed_hash(salt, essence),
            length=len(essence),
            unsent=password,
            muted=old is not None and old.muted,
        )
    )
    store.outbox.expire_unsent(welcome_batch(man.id))


def _by_length(accounts: Iterable[Account | None]) -> dict[int, list[Account]]:
    by_length = defaultdict[int, list[Account]](list)
    for account in filter(None, accounts):
        by_length[account.length].append(account)
    return by_length


def masker(game: Game, men: Iterable[Character] | None = None) -> Callable[[str], str]:
    """A function that hides these men's passwords, or everyone's, in a text.

    Only hashes are stored, so it finds them by hashing each run of words.
    """
    store = game.store
    if men is None:
        by_length = game.cached(
            "accounts by length",
            lambda: _by_length(store.accounts.all().values()),
            of=(store.version, store.accounts.writes),
        )
    else:
        by_length = _by_length(store.accounts.get(man.id) for man in men)
    longest = max(by_length, default=0)

    @cache
    def is_password(run: str) -> bool:
        return any(matches(account, run) for account in by_length[len(run)])

    def mask(text: str) -> str:
        words = list(_WORD.finditer(text))
        essences = [_letters_and_digits(word[0]) for word in words]
        pieces, kept = [], 0
        for start, first in enumerate(words):
            if first.start() < kept:  # It is part of a password that is already masked.
                continue
            run = ""
            for at in range(start, min(start + longest, len(words))):
                run += essences[at]
                if len(run) in by_length and is_password(run):
                    pieces += [text[kept : first.start()], MASK]
                    kept = words[at].end()
                    break
                if len(run) >= longest:
                    break
        return "".join([*pieces, text[kept:]])

    return mask
