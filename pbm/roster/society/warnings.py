"""Warns the GM of changes to the roster that sit badly with society's rules."""

from collections.abc import Iterator, Mapping, Sequence

from pbm.common.text import did_you_mean, mailbox_of
from pbm.roster.patches import Patch
from pbm.rules.characters import Character
from pbm.rules.house import Rules
from pbm.rules.society.crowding import overfilled


def society_warnings(
    patches: Sequence[Patch],
    before: Mapping[str, Character],
    after: Mapping[str, Character],
    rules: Rules,
) -> Iterator[str]:
    """Warnings about changes that the GM is free to make, and may not have meant."""
    for (regiment, rank), holders in overfilled(after.values(), rules).items():
        were = [before.get(man.id) for man in holders]
        if not all(
            was and was.alive and (was.regiment, was.rank) == (regiment, rank) for was in were
        ):
            yield (
                f"{regiment} has room for {rules.society.commissions[rank].places} at the rank of "
                f"{rules.ranks[rank].name} (rule 15.3), but is given "
                f"{', '.join(man.id for man in holders)}."
            )
    ladies = rules.society.ladies
    played = {box: man for man in before.values() if man.alive for box in man.mailboxes}
    for patch in patches:
        man = after[patch.id]
        if patch.sole_lover and man.mistress and man.mistress not in ladies:
            yield (
                f"{man.id}'s mistress {man.mistress} is not in the table of ladies, and so has "
                f"SL {rules.society.lady_sl} (rule 14.1).{did_you_mean(man.mistress, ladies)}"
            )
        if patch.fields.get("debt_due") and not man.debt:
            yield f"{man.id} owes nothing, so his debt_due was not kept."
        if patch.new and man.emails and (other := played.get(mailbox_of(man.emails[0]))):
            yield f"{man.id} is a new man, though his player has {other.name} ({other.id}) already."
