"""How a stock style petitions, and spends its favours (sections 19 and 20)."""

from math import ceil

from pbm.rules.balance.court_player import CourtPlayer
from pbm.rules.balance.player import Orders
from pbm.rules.characters import Character
from pbm.rules.court.matters import OpenPetition, Post
from pbm.rules.court.orders import Back, Bestow, Oppose, Petition
from pbm.rules.court.petitions import bar_to_petition, level_of, open_posts

Party = dict[str, Character]  # A man and his allies, by id.


def seek_office(me: CourtPlayer, allies: list[Character], schools: bool = False) -> Orders:
    """He backs his party's printed petition, or makes one if it is his turn.

    Allies take turns: the one with most SP to gain petitions. None sees another's favours, but
    they spend alike, so each supposes that the others have as many as he.
    """
    party = {man.id: man for man in [me.man, *allies]}
    printed = [one for one in me.world.matters.petitions if one.who in party]
    for petition in printed:
        yield from _support(me, petition, party)
    if not printed and (petition_to_make := _best_petition(me, party, schools)):
        if petition_to_make.who == me.man.id:
            yield Petition(petition_to_make.post)
        if _printed_for(me, petition_to_make.post):  # It is decided this month, unannounced (20.3).
            yield from _support(me, petition_to_make, party)


def _best_petition(me: CourtPlayer, party: Party, schools: bool) -> OpenPetition | None:
    open_now = open_posts(me.world, me.rules)
    gains = {
        OpenPetition(who, post): _gain(me, man, post)
        for who, man in sorted(party.items())
        for post in open_now
        if schools or isinstance(post, str)
        if _within_reach(me, OpenPetition(who, post), party)
        if not bar_to_petition(man, post, me.world, open_now, me.rules)
    }
    return max((one for one in gains if gains[one] > 0), key=gains.__getitem__, default=None)


def _within_reach(me: CourtPlayer, petition: OpenPetition, party: Party) -> bool:
    """Whether an ally's word, or their favours in the month of the decision, would be enough."""
    court, favours = me.rules.court, me.man.favours
    if not _printed_for(me, petition.post):
        favours = min(favours + court.monthly_favours, court.most_favours)
    enough = favours * len(party) >= level_of(petition.post, me.rules)
    return enough or _patron(me, petition, party) is not None


def _gain(me: CourtPlayer, man: Character, post: Post) -> int:
    """The SP a month that the post would add to those that he will have without it."""
    rules = me.rules
    if isinstance(post, int):
        return rules.schools[post].sp - (rules.schools[man.school].sp if man.school else 0)
    kept = man.office if man.office_until != me.world.month else None
    return rules.court.offices[post].sp - (rules.court.offices[kept].sp if kept else 0)


def _printed_for(me: CourtPlayer, post: Post) -> list[OpenPetition]:
    return [one for one in me.world.matters.petitions if one.post == post]


def _patron(me: CourtPlayer, petition: OpenPetition, party: Party) -> str | None:
    """The petitioner's ally who has the post in his gift (20.5)."""
    if isinstance(petition.post, int):
        return None
    patron = me.rules.court.offices[petition.post].patron
    allies = (man for man in party.values() if man.id != petition.who)
    return next((man.id for man in allies if man.office == patron), None)


def _support(me: CourtPlayer, petition: OpenPetition, party: Party) -> Orders:
    """A patron's word; or his share of the level and one more; or all he has against a rival."""
    if patron := _patron(me, petition, party):
        if patron == me.man.id:
            yield Bestow(petition.who, str(petition.post))
    elif me.man.favours:
        rivals = [one for one in _printed_for(me, petition.post) if one != petition]
        share = ceil(level_of(petition.post, me.rules) / len(party)) + 1
        yield Back(petition.who, me.man.favours if rivals else share)


def spite(me: CourtPlayer) -> Orders:
    """With no room for more favours and no petition, he spends one against a man above him."""
    petitioners = [me.world.characters[one.who] for one in me.world.matters.petitions]
    above = [one for one in petitioners if one.sl > me.man.sl]
    if above and me.man.favours >= me.rules.court.most_favours and me.man not in petitioners:
        yield Oppose(me.dice.pick(above).id)
