"""The court's lines on the order page. Each offers only what is public, and of use this month."""

from pbm.orders.fields import Blank, Choice, Field, PublicFacts, Section, one_of
from pbm.rules.court.matters import Post


def written_post(post: Post) -> str:
    return f"school {post}" if isinstance(post, int) else post


def to_petition(facts: PublicFacts) -> list[Blank]:
    posts = one_of("value", map(written_post, facts.open_posts))
    petitioners = tuple(petition.who for petition in facts.matters.petitions)
    return [Blank("Petition", (posts,), Section.COURT, hidden_from=petitioners)]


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
    offices, blanks = facts.rules.court.offices, []
    for patron, held in facts.holders.items():
        his_gift = {name for name, office in offices.items() if office.patron == held}
        choices = tuple(
            Choice(f"{man.text} as {one.post}", f"{man.label} as {one.post}", (), man.hidden_from)
            for one in facts.matters.petitions
            if one.post in his_gift
            for man in facts.among({one.who})
        )
        field = Field("value", choices)
        blanks.append(
            Blank(
                "Appoint", (field,), Section.COURT, title="Bestow", repeats=True, only_for=(patron,)
            )
        )
    return blanks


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
