"""How a man's routine block turns into actions (7.1-7.5, 7.8)."""

from enum import StrEnum

from msgspec import Struct

from pbm.rules.dice import Dice
from pbm.rules.duelling.arms import Action, Routine
from pbm.rules.duelling.blows import Arm
from pbm.rules.duelling.conditions import Check, FighterState, Matchup, check_for
from pbm.rules.duelling.routines import AT_RANDOM, AllOf, Choice, Option, Pattern, Step
from pbm.rules.orders import Block


class Line(StrEnum):
    INITIAL = "initial"
    CONDITIONAL = "conditional"
    DEFAULT = "default"
    SURRENDER = "surrender"
    FATIGUE = "fatigue"


class Fired(Struct, frozen=True):
    """The line of his orders that took hold at an action."""

    line: Line
    index: int = 0  # Which conditional, or which group of the `Surrender:`.


_INITIAL, _DEFAULT, _FATIGUE = Fired(Line.INITIAL), Fired(Line.DEFAULT), Fired(Line.FATIGUE)
_REST, _SURRENDER = Action.REST, Action.SURRENDER
_BAREHANDED = frozenset({Action.CLOSE, Action.KICK, Action.JUMP_BACK, _SURRENDER})
_SINGLE = {
    Routine.PARRY: (Action.PARRY,),
    Routine.PARRY_AND_RIPOSTE: (Action.PARRY,),
    Routine.RIPOSTE: (Action.RIPOSTE,),
    Routine.SURRENDER: (_SURRENDER,),
}

Options = list[tuple[Check, Option]]

# Work is counted in the time of one plain test.
_ACTION_WORK, _GROUP_WORK, _STEPS_A_TEST = 14, 8, 16


def _work_of(tests: AllOf) -> int:
    patterns = sum(len(test.actions) for test in tests if isinstance(test, Pattern))
    return len(tests) + (_GROUP_WORK if len(tests) > 1 else 0) + patterns // _STEPS_A_TEST


def _work_of_choice(choice: Choice | None) -> int:
    return sum(_work_of(one.when) + len(one.steps) // _STEPS_A_TEST for one in choice or ())


def _blunt(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """With blunted swords, a throw or a `Sur` is a rest (21.3)."""
    return tuple(_REST if one in (Action.THROW, _SURRENDER) else one for one in actions)


class Tactics:
    """A block made ready for one opponent, however many times they fight."""

    def __init__(self, block: Block, arm: Arm, matchup: Matchup, blunted: bool = False) -> None:
        def options(choice: Choice | None) -> Options:
            return [(check_for(option.when, matchup), option) for option in choice or ()]

        self.arm = arm
        self.routines = matchup.rules.swords.routines | _SINGLE
        if blunted:
            self.routines = {name: _blunt(actions) for name, actions in self.routines.items()}
        self.initial = options(block.initial)
        self.default = options((*(block.default or ()), *AT_RANDOM))
        self.conditionals = [
            (check_for(one.when, matchup), options(one.choice), Fired(Line.CONDITIONAL, index))
            for index, one in enumerate(block.conditionals)
        ]
        self.surrenders = [
            (check_for(tests, matchup), Fired(Line.SURRENDER, index))
            for index, tests in enumerate(block.surrender or ())
        ]
        self.consulted = 0  # How often he has turned to his conditionals in this fight.
        self._work_to_act = _ACTION_WORK + sum(map(_work_of, block.surrender or ()))
        self._work_to_test = sum(
            _work_of(one.when) + _work_of_choice(one.choice) for one in block.conditionals
        )
        self._work_to_test += _work_of_choice(block.initial) + _work_of_choice(block.default)

    def work_of_fight(self, actions: int) -> int:
        """The work done in the last fight, counted as if every test had been tried each time."""
        return actions * self._work_to_act + (self.consulted + 1) * self._work_to_test


class Fencer:
    """A man's place in his orders during one duel."""

    def __init__(self, tactics: Tactics, me: FighterState, him: FighterState, dice: Dice) -> None:
        self._tactics, self._me, self._him, self._dice = tactics, me, him, dice
        tactics.consulted = 0
        self._steps: list[Step] = []  # What is left of his choice, last first.
        self._actions: list[Action] = []  # What is left of his routine, last first.
        self._then_default = self._will_riposte = False

    def act(self) -> tuple[Action, Fired | None]:
        me, him = self._me, self._him
        for holds, surrender in self._tactics.surrenders:
            if holds(me, him):
                return _SURRENDER, surrender
        if me.endurance <= len(me.actions) + 1:
            return _SURRENDER, _FATIGUE
        fired = None
        if not self._actions:
            if self._will_riposte and self._has_parried():
                self._will_riposte = False
                return Action.RIPOSTE, None
            fired = self._choose()
            self._begin(self._steps.pop().routine)
        action = self._actions.pop()
        if me.unarmed and action not in _BAREHANDED:
            return _REST, fired
        if action is Action.RIPOSTE and not self._has_parried():
            return _REST, fired
        return action, fired

    def _has_parried(self) -> bool:
        return self._me.actions[-1:] == [Action.PARRY] and self._him.actions[-1] is Action.LUNGE

    def _choose(self) -> Fired | None:
        """Picks his next routine and puts it at the end of his steps (7.4).

        Returns the line of his orders that fired, if any did.
        """
        if not self._me.actions and self._take(self._tactics.initial):
            return (self._test() if self._steps[-1].starred else None) or _INITIAL
        if self._steps:
            return self._test() if self._steps[-1].starred else None
        if not self._then_default and (fired := self._test()):
            return fired
        self._take(self._tactics.default)
        return _DEFAULT

    def _test(self) -> Fired | None:
        self._tactics.consulted += 1
        for holds, options, fired in self._tactics.conditionals:
            if holds(self._me, self._him) and self._take(options):
                return fired
        return None

    def _take(self, options: Options) -> bool:
        for holds, option in options:
            if not option.when or holds(self._me, self._him):
                self._steps, self._then_default = list(option.steps[::-1]), option.then_default
                return True
        return False

    def _begin(self, routine: Routine) -> None:
        if routine is Routine.RANDOM_ATTACK:
            attacks = self._tactics.arm.random_attacks
            routine = Routine.KICK if self._me.unarmed else self._dice.pick(attacks)
        self._will_riposte = routine is Routine.PARRY_AND_RIPOSTE
        self._actions = actions = list(self._tactics.routines[routine][::-1])
        rested = self._me.actions[-1:] == [_REST]
        if routine is Routine.SLASH and rested and len(actions) > 1 and actions[-1] is _REST:
            actions.pop()
