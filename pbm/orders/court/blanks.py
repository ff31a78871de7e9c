"""The court's lines on the order page. Each offers only what is public, and of use this month."""

from msgspec.structs import replace

from pbm.orders.fields import Blank, Choice, Field, PublicFacts, Section, one_of
from pbm.rules.court.matters import Post
from pbm.rules.court.petitions import least_sl


def written_post(post: Post) -> str:
    return f"school {post}" if isinstance(post, int) else post


def to_petition(facts: PublicFacts) -> list[Blank]:
    posts = tuple(
        Choice(written_post(post), least_sl=least_sl(post, facts.rules))
        for post in facts.open_posts
    )
    petitioners = tuple(petition.who for petition in facts.matters.petitions)
    return [Blank("Petition", (Field("value", posts),), Section.COURT, hidden_from=petitioners)]


def to_back(facts: PublicFacts) -> list[Blank]:
    """A man may back himself, so his own name is not hidden from him."""
    return _to_spend("Back", [Choice(man.text, man.label) for man in _likely_first(facts)], facts)


def to_oppose(facts: PublicFacts) -> list[Blank]:
    return _to_spend("Oppose", _likely_first(facts), facts)


def _likely_first(facts: PublicFacts) -> list[Choice]:
    """The men before the King, and then the rest: any of those may petition unannounced (20.3)."""
    printed = facts.matters.before_the_king
    men = facts.men if facts.matters.petitions else facts.among(printed)
    return sorted(men, key=lambda man: man.hidden_from not in printed)


def _to_spend(keyword: str, men: list[Choice], facts: PublicFacts) -> list[Blank]:
    favours = one_of("favours", range(1, facts.rules.court.most_favours + 1), ", ")
    return [Blank(keyword, (Field("man", tuple(men)), favours), Section.COURT, repeats=True)]


def to_bestow(facts: PublicFacts) -> list[Blank]:
    """One for each patron, with the printed petitions that are in his gift."""
    return [
        Blank(
            "Appoint",
            (Field("value", _in_the_gift_of(office, facts)),),
            Section.COURT,
            title="Bestow",
            repeats=True,
            only_for=(patron,),
        )
        for patron, office in facts.holders.items()
    ]


def _in_the_gift_of(patron: str, facts: PublicFacts) -> tuple[Choice, ...]:
    """Each printed petitioner for a post that the holder of the office `patron` may give."""
    posts = {name for name, office in facts.rules.court.offices.items() if office.patron == patron}
    return tuple(
        replace(man, text=f"{man.text} as {one.post}", label=f"{man.label} as {one.post}")
        for one in facts.matters.petitions
        if one.post in posts
        for man in facts.among({one.who})
    )


def to_denounce(facts: PublicFacts) -> list[Blank]:
    fields = (
        Field("man", facts.among(facts.holders)),
        one_of("grievance", facts.accusations, " "),
    )
    accusers = tuple(denunciation.accuser for denunciation in facts.matters.denunciations)
    return [Blank("Denounce", fields, Section.COURT, hidden_from=accusers)]


def to_resign(facts: PublicFacts) -> list[Blank]:
    office = one_of("value", ["office"])
    return [Blank("Resign", (office,), Section.COURT, only_for=tuple(facts.holders))]
