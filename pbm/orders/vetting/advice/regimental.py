"""Warns a soldier whose routines do not suit the sword that his regiment gives him (4.5, 18.3).

In society he can gain that sword without a word about duelling, so every receipt tells him.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from pbm.orders.outlook import Outlook, caution
from pbm.orders.reading import Problem, Read
from pbm.orders.situation import Situation
from pbm.orders.vetting.advice.blocks import routines_in, sound_attacks, wasted
from pbm.rules.duelling.arms import SWORDS, Weapon
from pbm.rules.orders import Amendment, Block, Enlist, Weapons, Week
from pbm.rules.standing import Fit


def on_regimental_sword(outlook: Outlook, situation: Situation) -> Iterator[Problem]:
    man, rules = situation.man, situation.rules
    if not (rules.society.enabled and man.alive):
        return
    regiments: dict[str, Read | None] = {man.regiment: None} if man.regiment else {}
    for read, week in outlook.given(Week):
        if isinstance(week.activity, Enlist) and week not in outlook.failures:
            regiments.setdefault(week.activity.regiment, read)
    rewritten = any(isinstance(one.order, Block | Amendment | Weapons) for one in outlook.live)
    for regiment, line in regiments.items():
        sword = rules.regiments[regiment].weapon
        soldier = replace(man, regiment=regiment)
        used = rules.court.enabled or outlook.after.default_weapon(soldier, rules) is sword
        told_already = rewritten and sword is outlook.default_weapon  # By `on_blocks`.
        if used and not told_already:
            yield from _on_sword(line, sword, outlook)


def _on_sword(read: Read | None, sword: Weapon, outlook: Outlook) -> Iterator[Problem]:
    rules = outlook.rules.swords
    fitted = [outlook.after.block(sword, his) for his in SWORDS]
    # A block that names the sword was written for it, and drew its warning then.
    blocks = [block for block, fit in fitted if fit is Fit.OWN and block.heading.mine is None]
    routines = dict.fromkeys(routine for block in blocks for routine in routines_in(block))
    harmless = [routine.value for routine in routines if wasted(routine, sword, rules)[1]]
    if harmless or all(fit is Fit.NONE_FITS for _, fit in fitted):
        better = sound_attacks(sword, rules)
        yield caution(read, "regimental_sword", weapon=sword, routines=harmless, better=better)
