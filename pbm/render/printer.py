"""The templates, with the GM's own copies in front of ours."""

import pickle
import traceback
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from pbm.common.errors import GameFault
from pbm.common.resources import shipped
from pbm.common.text import decode
from pbm.render.copies import completed
from pbm.render.wording import FILTERS


class BrokenTemplate(GameFault):
    """A fault in one of the GM's copies, which he can mend."""


class _Loader(jinja2.BaseLoader):
    """Finds a template, or the GM's copy of it: in any encoding, and completed from ours."""

    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        for path in (folder / template for folder in self._folders):
            if path.is_file():
                is_ours = path.is_relative_to(self._folders[-1])
                text = path.read_text(encoding="utf-8") if is_ours else decode(path.read_bytes())
                return text, str(path), lambda: True
        raise jinja2.TemplateNotFound(template)

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        source, file, _ = self.get_source(environment, name)
        ours = self._folders[-1] / name
        if Path(file) == ours or not ours.is_file():
            return super().load(environment, name, globals)
        standard = ours.read_text(encoding="utf-8")
        kept = environment.bytecode_cache
        bucket = kept.get_bucket(environment, name, file, source + standard) if kept else None
        if not (code := bucket.code if bucket else None):
            tree = completed(environment.parse(source, name, file), environment.parse(standard))
            tree.set_environment(environment)
            code = environment.compile(tree, name, file)
            if kept and bucket:
                bucket.code = code
                kept.set_bucket(bucket)
        return jinja2.Template.from_code(environment, code, globals or {})


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Compiling costs more than rendering, so it is kept in the user's temporary folder.

    No run may fail for want of it.
    """

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _cache() -> _Compiled | None:
    try:
        return _Compiled(pattern="pbm-%s.cache")
    except (OSError, RuntimeError):  # Jinja refuses a folder that others could write to.
        return None


class Printer:
    """Renders templates and their macros. `copies` is the folder of the GM's own."""

    def __init__(self, copies: Path | None = None) -> None:
        self._copies = copies
        self.environment = jinja2.Environment(
            loader=_Loader([*filter(None, [copies]), shipped("templates")]),
            autoescape=lambda name: name is not None and name.endswith(".html.j2"),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=_cache(),
        )
        self.environment.filters.update(FILTERS)
        self.environment.globals.update(own_columns=(), own_keywords=())  # A game has the GM's.

    def render(self, template: str, /, **context: object) -> str:
        with self.naming_faults():
            return self.environment.get_template(template).render(context)

    def macro(self, template: str, macro: str, /, **arguments: object) -> str:
        with self.naming_faults():
            module = self.environment.get_template(template).module
            return str(getattr(module, macro)(**arguments))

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
            frames = traceback.extract_tb(error.__traceback__)
            his = [
                f for f in frames if self._copies and Path(f.filename).is_relative_to(self._copies)
            ]
            if not his:
                raise
            raise BrokenTemplate(
                f"The template {his[-1].filename} is broken at line {his[-1].lineno}: {error}. "
                "Mend it, or delete it to go back to the standard one."
            ) from None


@cache
def standard_printer() -> Printer:
    """With none of a GM's copies."""
    return Printer()
