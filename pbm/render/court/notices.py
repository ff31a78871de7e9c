"""The court's two columns: what the King will decide next month, and what he has decided."""

from collections.abc import Iterable, Iterator

from pbm.render.court.history import contests
from pbm.render.gazette.chapter import Month
from pbm.render.gazette.facts import those
from pbm.render.gazette.notices import item
from pbm.render.gazette.paper import Form, Item, Section
from pbm.render.gazette.people import Person
from pbm.render.gazette.typesetting import quotable
from pbm.render.gazette.writer import Cue
from pbm.rules.court.events import (
    Denounced,
    DenunciationDecided,
    Departure,
    OfficeLeft,
    PetitionDecided,
    Petitioned,
)
from pbm.rules.court.matters import Post
from pbm.rules.court.offices import office_of
from pbm.rules.court.petitions import every_post, least_sl, level_of, open_posts


def before_the_king(month: Month) -> Section:
    writer, after = month.writer, month.record.after
    pending = (*_denunciations(month), *_petitions(month))
    intro = writer.text("how to sway the king", month=after.month) if pending else ""
    title = writer.text("the title of the petitions")
    return Section("king", Form.NOTICES, (*pending, *_vacancies(month)), intro, title=title)


def kings_pleasure(month: Month) -> Section:
    """It leaves out what has had an article."""
    items = (*_judgements(month), *_answers(month), *_departures(month))
    title = month.writer.text("the title of the answers")
    return Section("pleasure", Form.NOTICES, items, title=title)


def _named(month: Month, men: Iterable[str]) -> list[Person]:
    return [month.men[who] for who in sorted(men)]


def _about(month: Month, post: Post) -> Cue:
    name = (
        post if isinstance(post, str) else month.writer.text("the place at a school", school=post)
    )
    return Cue(str(post), words={"it": name, "due": month.record.after.month})


def _denunciations(month: Month) -> Iterator[Item]:
    men = month.record.after.characters
    for one in month.record.every(Denounced):
        accused = men[one.accused]
        in_office = accused.alive and office_of(accused, month.rules) == one.office
        cue = _about(month, one.office).plus(
            those({"dropped": not (in_office and men[one.accuser].alive)}),
            A=month.men[one.accused],
            B=month.men[one.accuser],
            grievance=quotable(one.grievance),
        )
        yield item(month.writer, cue, "denunciation")


def _petitions(month: Month) -> Iterator[Item]:
    after = month.record.after
    petitions = [one for one in month.record.every(Petitioned) if after.characters[one.who].alive]
    for post in every_post(month.rules):
        if men := _named(month, (one.who for one in petitions if one.post == post)):
            cue = _about(month, post).plus(
                those({"several": men[1:]}),
                men=[man.full for man in men],
                level=level_of(post, month.rules),
            )
            yield item(month.writer, cue, "petition")


def _vacancies(month: Month) -> Iterator[Item]:
    after = month.record.after
    highest = max((man.sl for man in after.living), default=0)
    posts = open_posts(after, month.rules)
    if month.next_is_last:  # Only a petition that joins a contest is then decided in time (20.3).
        contested = {one.post for one in after.matters.petitions}
        posts = [post for post in posts if post in contested]
    within_reach = [
        f"{post} (SL {sl})"
        for post in posts
        if isinstance(post, str) and (sl := least_sl(post, month.rules)) <= highest
    ]
    if within_reach:
        cue = Cue("", words={"offices": within_reach, "due": after.month})
        yield item(month.writer, cue, "open offices")


def _judgements(month: Month) -> Iterator[Item]:
    for one in month.record.every(DenunciationDecided):
        if ("denunciation decided", one.accused) not in month.told:
            cue = _about(month, one.office).plus(
                frozenset({one.judgement.value}), A=month.men[one.accused], B=month.men[one.accuser]
            )
            yield item(month.writer, cue, "judgement")


def _answers(month: Month) -> Iterator[Item]:
    def untold(men: Iterable[str]) -> list[str]:
        left = (who for who in men if ("petition decided", who) not in month.told)
        return [man.full for man in _named(month, left)]

    for contest in contests(month.record, month.rules):
        winners, losers = untold(contest.winners), untold(contest.losers)
        if winners or losers:
            facts = those({"filled": winners, "contested": losers, "dated": contest.until})
            cue = _about(month, contest.post).plus(
                facts, winners=winners, losers=losers, until=contest.until
            )
            yield item(month.writer, cue, "answer")


def _departures(month: Month) -> Iterator[Item]:
    """By man, since the order in which winners gave up their old offices would show credit."""
    won = {one.who: one.post for one in month.record.every(PetitionDecided) if one.won}
    for one in sorted(month.record.every(OfficeLeft), key=lambda one: one.who):
        facts = frozenset({one.departure.name.lower()})
        new = won[one.who] if one.departure is Departure.FOR_ANOTHER else ""
        cue = _about(month, one.office).plus(facts, A=month.men[one.who], new=new)
        yield item(month.writer, cue, "office left")
