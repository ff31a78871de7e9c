"""Turns what a man may know into sentences, once for both the text and the HTML."""

from pbm.render.printer import Printer
from pbm.render.private.telling import SENTENCES
from pbm.rules.house import Rules
from pbm.rules.world import World


class Narrator:
    def __init__(self, printer: Printer, world: World, rules: Rules) -> None:
        self._printer, self.rules = printer, rules
        self.names = {who: man.name for who, man in world.characters.items()}

    def say(self, macro: str, it: object, template: str = SENTENCES) -> str:
        return self._printer.line(template, macro, it=it, names=self.names, rules=self.rules)
