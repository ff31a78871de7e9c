"""Asking for an office or an instructor's place, and the King's answer (20.3 to 20.6)."""

from collections.abc import Collection

from msgspec.structs import replace

from pbm.rules.characters import Character
from pbm.rules.court import offices
from pbm.rules.court.events import Answer, Bestowed, PetitionDecided, Petitioned
from pbm.rules.court.matters import OpenPetition, Post
from pbm.rules.court.orders import Bestow, Petition
from pbm.rules.court.scratch import CourtScratch
from pbm.rules.court.snags import CourtSnag, Rebuff
from pbm.rules.house import Rules
from pbm.rules.ledger import Ledger
from pbm.rules.remembering import remembering_last
from pbm.rules.schools.instructors import may_direct, unqualified
from pbm.rules.world import World


def every_post(rules: Rules) -> list[Post]:
    """In the order in which they are decided: the offices, and then the schools from the best."""
    return [*rules.court.offices, *sorted(rules.schools, reverse=True)]


def level_of(post: Post, rules: Rules) -> int:
    """The credit that a petitioner needs."""
    return rules.court.school_level if isinstance(post, int) else rules.court.offices[post].level


def least_sl(post: Post, rules: Rules) -> int:
    """The SL that a petitioner needs."""
    if isinstance(post, int):
        return rules.schools[post].sp
    if post == rules.court.director:
        return rules.training.director_sl
    return rules.court.offices[post].sl


def free_places(post: Post, living: Collection[Character], rules: Rules) -> int:
    if isinstance(post, str):
        return offices.places(post, len(living), rules) - len(offices.holders(post, living, rules))
    return rules.training.instructors - sum(man.school == post for man in living)


def _player_directs(living: Collection[Character]) -> bool:
    return any(man.director and man.emails for man in living)


@remembering_last
def open_posts(world: World, rules: Rules) -> list[Post]:
    """Those with a place free as the month begins, or a term that ends in it. It is all public."""
    living = world.living
    ending = {
        offices.office_of(man, rules)
        for man in living
        if offices.term_end(man, world.month, rules) == world.month
    }
    posts = list[Post](rules.court.offices) if _player_directs(living) else every_post(rules)
    return [post for post in posts if post in ending or free_places(post, living, rules) > 0]


def bar_to_petition(
    man: Character, post: Post, world: World, open_now: Collection[Post], rules: Rules
) -> CourtSnag | None:
    """Why he cannot ask for the post this month. `open_now` is what `open_posts` gives."""
    if post not in every_post(rules):
        return CourtSnag(Rebuff.UNKNOWN)
    if any(petition.who == man.id for petition in world.matters.petitions):
        return CourtSnag(Rebuff.PETITION_STANDS)
    if _will_keep(man, post, world.month, rules):
        return CourtSnag(Rebuff.HOLDS_IT)
    if post not in open_now:
        in_his_gift = isinstance(post, int) and _player_directs(world.living)
        return CourtSnag(Rebuff.DIRECTORS_GIFT if in_his_gift else Rebuff.NOT_OPEN)
    return _unfit(man, post, rules)


def _will_keep(man: Character, post: Post, month: str, rules: Rules) -> bool:
    """Whether he holds the post, and will still hold it next month."""
    if isinstance(post, int):
        return man.school == post
    return offices.office_of(man, rules) == post and offices.term_end(man, month, rules) > month


def _unfit(man: Character, post: Post, rules: Rules) -> CourtSnag | None:
    if man.sl < (needed := least_sl(post, rules)):
        return CourtSnag(Rebuff.LEVEL, needed, man.sl)
    if isinstance(post, int):
        qualified = unqualified(man, post, rules) is None
    else:
        qualified = post != rules.court.director or may_direct(man, rules)
    return None if qualified else CourtSnag(Rebuff.UNQUALIFIED)


def standing_petitions(world: World, rules: Rules) -> list[OpenPetition]:
    """Those that the last gazette printed, unless the man is gone or the post is abolished."""
    return [
        one
        for one in world.matters.petitions
        if world.characters[one.who].alive and one.post in every_post(rules)
    ]


def lodge_petitions(ledger: Ledger) -> None:
    """A new petition is printed for next month, unless its post is to be decided in this one."""
    world, rules, due = ledger.as_it_began, ledger.rules, ledger.scratch(CourtScratch).petitions
    due += standing_petitions(world, rules)
    posts_due = {petition.post for petition in due}
    asking = [(man, one) for man in ledger.living for one in ledger.orders[man.id].every(Petition)]
    open_now = open_posts(world, rules) if asking else []
    printed = []
    for man, order in asking:
        if snag := bar_to_petition(man, order.post, world, open_now, rules):
            offices.rebuff(ledger, man.id, order, snag, "20.3")
        elif order.post in posts_due:
            due.append(OpenPetition(man.id, order.post))
        else:
            printed.append(OpenPetition(man.id, order.post))
            ledger.note(Petitioned(man.id, order.post, rule="20.3"))
    ledger.matters = replace(ledger.matters, petitions=tuple(printed))


def refuse_idle_words(ledger: Ledger) -> None:
    """Fails each patron's order that cannot take effect, however the petitions fall out."""
    for man in ledger.living:
        for order in ledger.orders[man.id].every(Bestow):
            if hitch := _bar_to_word(ledger, man, order):
                offices.rebuff(ledger, man.id, order, CourtSnag(hitch), "20.5")
                ledger.orders[man.id].drop(order)


def _bar_to_word(ledger: Ledger, man: Character, order: Bestow) -> Rebuff | None:
    office = ledger.rules.court.offices.get(order.office)
    if office is None:
        return Rebuff.UNKNOWN
    if order.whom == man.id:
        return Rebuff.HIMSELF
    if not ledger.as_it_began.characters[order.whom].alive:
        return Rebuff.NOBODY
    # He may win the patron's office this month, before the lesser one is decided.
    sought = OpenPetition(man.id, office.patron) in ledger.scratch(CourtScratch).petitions
    if not (man.office == office.patron or sought):
        return Rebuff.NOT_PATRON
    if OpenPetition(order.whom, order.office) not in ledger.scratch(CourtScratch).petitions:
        return Rebuff.NOT_A_PETITIONER
    return None


def decide_petitions(ledger: Ledger) -> None:
    scratch = ledger.scratch(CourtScratch)
    words = [(man.id, one) for man in ledger.living for one in ledger.orders[man.id].every(Bestow)]
    for post in every_post(ledger.rules):
        asking = [ledger.men[one.who] for one in scratch.petitions if one.post == post]
        if not asking:
            continue
        waiting = [man.id for man in ledger.by_level(asking, f"petition {post}")]
        waiting.sort(key=lambda who: -scratch.credit.get(who, 0))  # Ties stay in order of SL.
        for patron, order in words:
            if order.office == post and _bestow(ledger, patron, order, waiting):
                waiting.remove(order.whom)
        for who in waiting:
            _answer(ledger, who, post, _by_credit(ledger, who, post))


def _bestow(ledger: Ledger, patron: str, order: Bestow, waiting: Collection[str]) -> bool:
    """Whether his word gave the place (20.5)."""
    if ledger.men[patron].office != ledger.rules.court.offices[order.office].patron:
        hitch = Rebuff.NOT_PATRON
    elif order.whom not in waiting:
        hitch = Rebuff.NOT_A_PETITIONER
    elif free_places(order.office, ledger.living, ledger.rules) <= 0:
        hitch = Rebuff.NO_PLACE
    else:
        ledger.note(Bestowed(patron, order.whom, order.office, rule="20.5"))
        _answer(ledger, order.whom, order.office, Answer.BESTOWED, patron)
        return True
    offices.rebuff(ledger, patron, order, CourtSnag(hitch), "20.5")
    return False


def _by_credit(ledger: Ledger, who: str, post: Post) -> Answer:
    if ledger.scratch(CourtScratch).credit.get(who, 0) < level_of(post, ledger.rules):
        return Answer.TOO_LITTLE_CREDIT
    if free_places(post, ledger.living, ledger.rules) <= 0:
        return Answer.NO_PLACE_LEFT
    return Answer.GRANTED


def _answer(
    ledger: Ledger, who: str, post: Post, answer: Answer, patron: str | None = None
) -> None:
    rule = "20.6" if isinstance(post, int) else "20.5" if patron else "20.4"
    announced = OpenPetition(who, post) in ledger.as_it_began.matters.petitions
    level = level_of(post, ledger.rules)
    decided = PetitionDecided(who, post, answer, level, announced, patron=patron, rule=rule)
    if decided.won:
        decided = replace(decided, until=give_post(ledger, who, post))
    ledger.note(decided)


def give_post(ledger: Ledger, who: str, post: Post) -> str | None:
    """Returns the last month of his term. An instructor has none."""
    if isinstance(post, int):
        ledger.change(who, school=post)
        return None
    return offices.seat(ledger, who, post)


def drop_petitions_of_the_dead(ledger: Ledger) -> None:
    standing = (one for one in ledger.matters.petitions if ledger.men[one.who].alive)
    ledger.matters = replace(ledger.matters, petitions=tuple(standing))
