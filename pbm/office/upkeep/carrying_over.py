"""Carrying over a restore whatever the players wrote, or were told.

A restore takes back the GM's work and the dice. It cannot take back mail, so the letters stay read,
the orders stay as their receipts gave them, and the deadlines stay as they were announced.
"""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from pbm.common.codec import encode
from pbm.common.text import mailbox_of
from pbm.office.catching_up import fingerprint
from pbm.roster.patches import Patch, apply_patches
from pbm.rules.characters import Character
from pbm.rules.months import month_name, months_after
from pbm.rules.world import World
from pbm.store.asides import Sort
from pbm.store.database import Store
from pbm.store.letters import Why
from pbm.store.log import Import
from pbm.store.months import Stage
from pbm.store.restores import Restore


def continues(replaced: Store, restored: Store) -> bool:
    """Whether it is the same game, and has had every letter that the backup has."""
    same_game = replaced.facts.secret == restored.facts.secret
    digests = {letter.digest for letter in replaced.letters.all()}
    return same_game and all(letter.digest in digests for letter in restored.letters.all())


def carry_over(replaced: Store, copy: Path, restored: Store, now: datetime) -> list[str]:
    """Copies into the restored database what must survive from the one that it replaces.

    `copy` is a file that holds `replaced`. Returns what is undone, for the GM to do again.
    """
    first = restored.months.current().month
    last = months_after(replaced.months.all()[-1].month)
    months = [first]
    while months[-1] < last:
        months.append(months_after(months[-1]))
    orders_before = restored.entries.of_month(first)
    asides_before = restored.asides.of_month(first, *Sort)
    restored.take_correspondence(copy)
    with restored.transaction():
        undone = list(_rulings_and_words(replaced, restored))
        undone += _carry_men(replaced, restored, months)
        _carry_calendar(replaced, restored)
        for month in months:  # These tell of changes to the roster that are now undone.
            for aside in restored.asides.of_month(month, Sort.CHANGED):
                if aside not in asides_before:
                    restored.asides.remove(aside.id)
        if (orders_before, asides_before) != (
            restored.entries.of_month(first),
            restored.asides.of_month(first, *Sort),
        ):
            restored.months.revise(first)
        earlier = replaced.documents.restore()  # He may be trying one backup after another.
        published = (earlier.published if earlier else {}) | {
            one.month: fingerprint(replaced, one.month)
            for one in replaced.months.published()
            if one.month >= first
        }
        again = {month: issue for month, issue in published.items() if month >= first}
        restored.documents.save_restore(Restore(at=now, mail_kept=True, published=again))
    return undone


def _carry_calendar(replaced: Store, restored: Store) -> None:
    """Copies the months' deadlines and counts into the restored database.

    Later months wait with their deadlines. Counts that name mail never go back.
    """
    for month in replaced.months.all():
        kept = restored.months.get(month.month)
        if kept is None:
            restored.months.put(
                replace(month, state=Stage.WAITING, editorial="", corrections=0, balloted=None)
            )
        elif kept.state is not Stage.PUBLISHED:
            restored.months.change(
                month.month,
                announcements=month.announcements,
                deadline=month.deadline,
                moves=month.moves,
                reminded=month.reminded,
                drafts=max(month.drafts, kept.drafts),
                balloted=None,
            )
            if month.deadline != kept.deadline:  # The draft closed the month at another time.
                restored.drafts.remove(month.month)


def _rulings_and_words(replaced: Store, restored: Store) -> Iterator[str]:
    for month in replaced.months.all():
        key, name = month.month, month_name(month.month)
        kept, rulings = restored.months.get(key), restored.rulings.of_month(key)
        standing = {one.content for one in rulings if not one.undone}
        for ruling in replaced.rulings.of_month(key):
            if not ruling.undone and ruling.content not in standing:
                yield f'{name}: the ruling "{ruling.text}"'
            elif ruling.undone and replace(ruling, undone=None) in rulings:
                yield f'{name}: your undoing of the ruling "{ruling.text}"'
        if month.editorial != (kept.editorial if kept else ""):
            yield f"{name}: the editorial"
        if replaced.rewrites.of_month(key) != restored.rewrites.of_month(key):
            yield f"{name}: your own words for a story"
        if month.corrections > (kept.corrections if kept else 0):
            yield f"{name}: its reopening, and any corrected issue that the players have had"


def _carry_men(replaced: Store, restored: Store, months: list[str]) -> list[str]:
    """Keeps today's addresses, and the newcomers who are in play. Returns the other changes."""
    today = _world(replaced)
    world, undone = _world(restored), []
    for month in months:
        had = restored.imports.of_month(month)
        since = [one for one in replaced.imports.of_month(month) if one not in had]
        kept = []
        for patch in _patches(since):
            name = today.characters[patch.id].name if patch.id in today.characters else patch.id
            if patch.new and _is_in_play(replaced, patch.new, months):
                emails = today.characters.get(patch.id, patch.new).emails
                kept.append(replace(patch, new=replace(patch.new, emails=emails)))
                continue
            if "emails" in patch.fields and month > today.month:  # It has yet to take effect.
                kept.append(Patch(id=patch.id, fields={"emails": patch.fields["emails"]}))
            if patch.new:
                undone.append(f"{month_name(month)}: the adding of {patch.new.name}")
            elif _changes_more_than_address(patch):
                undone.append(f"{month_name(month)}: a change to the sheet of {name}")
        if kept:
            restored.imports.add(month, encode(kept).decode(), changes_results=True)
        if month == world.month:
            world = apply_patches(kept, world)
    moved = [
        Patch(id=who, fields={"emails": man.emails})
        for who, man in today.characters.items()
        if who not in world.characters or world.characters[who].emails != man.emails
    ]
    restored.documents.save(world.month, "world", apply_patches(moved, world))
    if moved and (today.month > world.month or restored.drafts.get(world.month)):
        # The draft's picture of next month has the old addresses.
        restored.imports.add(
            months_after(world.month), encode(moved).decode(), changes_results=False
        )
    return list(dict.fromkeys(undone))


def _world(store: Store) -> World:
    return store.documents.load(store.months.current().month, "world", World)


def _patches(imports: list[Import]) -> list[Patch]:
    return [patch for one in imports for patch in one.read(tuple[Patch, ...])]


def _changes_more_than_address(patch: Patch) -> bool:
    fields = {name: value for name, value in patch.fields.items() if name != "emails"}
    return replace(patch, fields=fields) != Patch(id=patch.id)


def _is_in_play(store: Store, man: Character, months: list[str]) -> bool:
    """Whether he asked to join, has written, or is named in anybody's orders."""
    mailboxes = {mailbox_of(address) for address in man.emails}
    return any(
        letter.who == man.id
        or (letter.why in (Why.JOIN, Why.STRANGER) and letter.mailbox in mailboxes)
        for letter in store.letters.all()
    ) or any(encode(man.id) in encode(store.entries.of_month(month)) for month in months)
