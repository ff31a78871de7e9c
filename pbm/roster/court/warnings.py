"""Warns the GM of changes to the roster that sit badly with the court's rules."""

from collections.abc import Iterator, Mapping

from pbm.rules.characters import Character
from pbm.rules.court.offices import holders, office_of, places
from pbm.rules.house import Rules


def court_warnings(
    before: Mapping[str, Character], after: Mapping[str, Character], rules: Rules
) -> Iterator[str]:
    """Warnings about changes that the GM is free to make, and may not have meant."""
    court, living = rules.court, [man for man in after.values() if man.alive]
    given = set()
    for man in after.values():
        was, office = before.get(man.id), office_of(man, rules)
        if man.favours > court.most_favours and not (was and was.favours == man.favours):
            yield (
                f"{man.id} is given {man.favours} favours, though a man can hold only "
                f"{court.most_favours} (rule 19.1)."
            )
        revived = was and man.alive and not was.alive
        kept = was and office_of(was, rules) == office and not revived
        # The Director's post has checks of its own.
        if kept or office is None or office == court.director or office not in court.offices:
            continue
        given.add(office)
        if not man.alive:
            yield f"{man.id} is {man.location}, and can hold no office."
        elif man.sl < court.offices[office].sl:
            yield (
                f"{man.id} lacks SL {court.offices[office].sl} to be {office} (rule 20.2), "
                "but is given the office."
            )
    for office in sorted(given):
        men, room = holders(office, living, rules), places(office, len(living), rules)
        if len(men) > room:
            yield (
                f"The office of {office} has room for {room} (rule 20.2), but is given to "
                f"{', '.join(man.id for man in men)}."
            )
