"""The templates, with the GM's own copies in front of ours."""

import pickle
import traceback
from collections.abc import Callable, Collection, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.environment import TemplateModule

from pbm.common.cache import cache_folder
from pbm.common.errors import GameFault
from pbm.common.resources import shipped
from pbm.common.text import decode
from pbm.render.copies import PassedOver, around_copy
from pbm.render.wording import FILTERS


class BrokenTemplate(GameFault):
    """A fault in one of the GM's copies, which he can mend."""


class _Loader(jinja2.BaseLoader):
    """Finds our template, or the GM's copy of it, which may be in any encoding."""

    def __init__(self, copies: Path | None, set_aside: Collection[str]) -> None:
        self._copies, self._set_aside = copies, set_aside
        self.lines_before: dict[str, int] = {}  # How many of ours stand before each file of his.

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        ours = shipped("templates") / template
        if not ours.is_file():
            raise jinja2.TemplateNotFound(template)
        standard = ours.read_text(encoding="utf-8")
        copy = self._copies / template if self._copies else None
        if copy is None or template in self._set_aside or not copy.is_file():
            return standard, str(ours), lambda: True
        before, after = around_copy(template, standard)
        self.lines_before[str(copy)] = before.count("\n")
        return before + decode(copy.read_bytes()) + after, str(copy), lambda: True


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling costs more than rendering, so it is kept in the user's cache folder.

    No run may fail for want of it.
    """

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would give each template a chain of maps, which is slow to read at each import."""
        return super().make_globals(d) if d else self.globals


def _cache() -> _Compiled | None:
    folder = cache_folder()
    return _Compiled(str(folder), pattern="%s.template") if folder else None


class Printer:
    """Renders templates and their macros.

    `copies` is the folder of the GM's own, and `set_aside` names those that are not to be used.
    """

    def __init__(self, copies: Path | None = None, set_aside: Collection[str] = ()) -> None:
        self._loader = _Loader(copies, set_aside)
        self.passed_over = PassedOver()
        self._modules: dict[str, TemplateModule] = {}
        self.environment = _Environment(
            loader=self._loader,
            autoescape=lambda name: name is not None and name.endswith(".html.j2"),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            cache_size=-1,  # Keeps them all, in a plain dict.
            bytecode_cache=_cache(),
        )
        self.environment.filters.update(FILTERS)
        # A game puts its own in the place of these.
        self.environment.globals.update(
            own_columns=(), own_keywords=(), last_month=None, site_url=lambda page="": ""
        )

    def render(self, template: str, /, **context: object) -> str:
        with self.naming_faults():
            return self.environment.get_template(template).render(context)

    def macro(self, template: str, macro: str, /, **arguments: object) -> str:
        try:
            if template not in self._modules:
                self._modules[template] = self.environment.get_template(template).module
            return str(getattr(self._modules[template], macro)(**arguments))
        except Exception:
            with self.naming_faults():
                self.environment.handle_exception()  # Raises it again, with the template's lines.

    def line(self, template: str, macro: str, /, **arguments: object) -> str:
        """A macro's words on one line, however the template lays them out."""
        return " ".join(self.macro(template, macro, **arguments).split())

    @contextmanager
    def naming_faults(self) -> Iterator[None]:
        """Turns a fault in one of the GM's copies into an error that gives its file and line."""
        try:
            yield
        except BrokenTemplate:
            raise
        except Exception as error:
            lines_before = self._loader.lines_before
            frames = traceback.extract_tb(error.__traceback__)
            his = [frame for frame in frames if frame.filename in lines_before]
            if not his:
                raise
            # One of our macros may fail on a word of his, at a line that is not in his file.
            file = his[-1].filename
            line = (his[-1].lineno or 0) - lines_before[file]
            where = f" at line {line}" if line > 0 else ""
            raise BrokenTemplate(
                f"The template {file} is broken{where}: {error}. "
                "Mend it, or delete it to go back to the standard one."
            ) from None


@cache
def standard_printer() -> Printer:
    """With none of a GM's copies."""
    return Printer()
