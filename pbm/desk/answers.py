"""The answer to each form, kept so that a form sent twice acts once."""

import hashlib
import threading
from collections.abc import Callable

from flask import request
from msgspec import Struct, field
from werkzeug.datastructures import MultiDict

_KEPT = 50


class Answer(Struct, frozen=True, kw_only=True):
    """A form's outcome, for the page that follows it."""

    text: str = ""
    refused: bool = False
    # What a refused form held, so that he need not type it again.
    typed: MultiDict[str, str] = field(default_factory=MultiDict)
    done: str = ""  # The id of a form that was carried out, whose words are no longer unsaved.
    go_on: str = ""  # The label of a button that sends it again, this time in earnest.
    file: tuple[str, bytes] | None = None  # The name and content of one that came with it.


class Answers:
    def __init__(self) -> None:
        self._given: dict[str, Answer] = {}
        self._turn = threading.Lock()  # The second click waits for the first one's answer.

    def once(self, act: Callable[[], Answer]) -> str:
        """Acts on the form in hand, unless that was done. Returns the key to its answer."""
        key = _fingerprint()
        with self._turn:
            if key not in self._given:
                self._given[key] = act()
            for old in list(self._given)[:-_KEPT]:
                del self._given[old]
        return key

    def get(self, key: str) -> Answer:
        return self._given.get(key, Answer())


def _fingerprint() -> str:
    """A digest of the form in hand, by which a repeat is known.

    Each page stamps its forms anew, so he can still do the same thing twice on purpose.
    """
    digest = hashlib.sha256(repr((request.path, sorted(request.form.lists()))).encode())
    for file in request.files.values():
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()[:16]
