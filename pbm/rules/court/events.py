"""What happens to a man at court."""

from enum import StrEnum
from fractions import Fraction

from pbm.rules.core_events import AnyAccount, AnyMerit, Company, Spent
from pbm.rules.court.matters import Post
from pbm.rules.court.orders import Attend, KingsOrder
from pbm.rules.court.snags import CourtSnag
from pbm.rules.society.house import Bearing
from pbm.rules.telling import BaseEvent, Fields, OwnEvent, Part


class Merit(AnyMerit):
    """The SP of the court."""

    RENOWN = "renown"
    BOUT = "bout"
    CHAMPION = "champion"
    OFFICE = "office"
    VICTORY = "victory"
    DISGRACED = "disgraced"
    DENOUNCED_JUSTLY = "denounced justly"
    DENOUNCED_IN_VAIN = "denounced in vain"
    OCCASION = "occasion"
    TALK_OF_THE_TOWN = "talk of the town"


class Account(AnyAccount):
    """The crowns of the court."""

    SALARY = "salary"
    ENTRY_MONEY = "entry money"
    PRIZE = "prize"
    OCCASION = "occasion"


class CourtOrderFailed(OwnEvent, frozen=True, tag="CourtOrderFailed"):
    macro, part = "court_order_failed", Part.AFFAIRS
    told = ("order", "snag")
    order: KingsOrder
    snag: CourtSnag


class Renowned(OwnEvent, frozen=True, tag="Renowned"):
    """He carries this much renown into next month."""

    macro, part = "renowned", Part.LADDER
    told = ("renown", "sp", "sl")
    renown: int
    sp: int
    sl: int


class FavoursGained(OwnEvent, frozen=True, tag="FavoursGained"):
    macro, part = "favours_gained", Part.AFFAIRS
    told = ("gained", "lost", "held", "by_mistress", "by_office", "by_display")
    gained: int
    lost: int  # Those that he had no room for.
    held: int
    by_mistress: int = 0
    by_office: int = 0
    by_display: int = 0  # As the talk of the town.


class FavoursSpent(OwnEvent, frozen=True, tag="FavoursSpent"):
    macro, part = "favours_spent", Part.AFFAIRS
    told = ("whom", "against", "favours", "asked")
    whom: str
    against: bool
    favours: int
    asked: int


class Heard(OwnEvent, frozen=True, tag="Heard"):
    """He was before the King. Of those against him he learns only the sum, and who is found out."""

    macro, part = "heard", Part.AFFAIRS
    told = ("credit", "backers", "against", "found_out")
    credit: int
    backers: dict[str, int]
    against: int
    found_out: tuple[str, ...]
    opposers: dict[str, int]


class Petitioned(OwnEvent, frozen=True, tag="Petitioned"):
    """His petition is printed, to be decided next month."""

    macro, part = "petitioned", Part.AFFAIRS
    told = ("post",)
    public = ("who", "post")
    post: Post


class Answer(StrEnum):
    """What came of a petition."""

    GRANTED = "granted"
    BESTOWED = "bestowed"  # By his patron's word.
    TOO_LITTLE_CREDIT = "too little credit"
    NO_PLACE_LEFT = "no place left"


class PetitionDecided(OwnEvent, frozen=True, tag="PetitionDecided"):
    macro, part = "petition_decided", Part.AFFAIRS
    told = ("post", "answer", "level", "until", "patron", "announced")
    public = ("who", "post", "won", "until", "announced")
    post: Post
    answer: Answer
    level: int
    announced: bool  # Whether last month's gazette had printed it.
    until: str | None = None  # The last month of his term, if he has won an office.
    patron: str | None = None  # The man whose word gave it to him.

    @property
    def won(self) -> bool:
        return self.answer in (Answer.GRANTED, Answer.BESTOWED)


class Bestowed(OwnEvent, frozen=True, tag="Bestowed"):
    """As its patron, he gave an office to a petitioner."""

    macro, part = "bestowed", Part.AFFAIRS
    told = ("whom", "office")
    whom: str
    office: str


class Departure(StrEnum):
    """Why a man left an office, unless he was disgraced."""

    TERM_ENDED = "term ended"
    RESIGNED = "resigned"
    FOR_ANOTHER = "for another"
    DEATH = "death"  # Or retirement.
    ABOLISHED = "abolished"  # The house rules no longer have it.


class OfficeLeft(OwnEvent, frozen=True, tag="OfficeLeft"):
    macro, part = "office_left", Part.AFFAIRS
    told = ("office", "departure")
    public = ("who", "office", "departure")
    office: str
    departure: Departure


class _OfDenunciation(BaseEvent, frozen=True):
    part = Part.AFFAIRS
    accuser: str
    accused: str
    office: str

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.accuser, self.accused


_PARTIES: Fields = ("accuser", "accused", "office")


class Denounced(_OfDenunciation, frozen=True, tag="Denounced"):
    """It is printed, to be decided next month."""

    macro = "denounced"
    told = public = (*_PARTIES, "grievance")
    grievance: str = ""
    number: int = 0  # By which the GM may spike the grievance. It follows on from the press items.
    spiked: bool = False


class Judgement(StrEnum):
    DISGRACED = "disgraced"
    CLEARED = "cleared"
    DROPPED = "dropped"  # He no longer holds the office, or his accuser is dead.


class DenunciationDecided(_OfDenunciation, frozen=True, tag="DenunciationDecided"):
    macro = "denunciation_decided"
    told = (*_PARTIES, "judgement", "fatal_credit")
    public = (*_PARTIES, "judgement")
    judgement: Judgement
    fatal_credit: int = 0  # He is disgraced with this credit, or less.


class Attended(Spent, frozen=True, tag="Attended"):
    """He was at an occasion that is no tournament. What he spent is secret."""

    macro = "attended"
    told = (*Spent.told, "occasion", "cost", "talk_of_the_town")
    public = ("who", "week", "occasion", "talk_of_the_town", "company")
    activity: Attend
    occasion: str
    cost: int
    talk_of_the_town: bool = False

    @property
    def company(self) -> Company:
        return self.occasion, None


class Entered(Spent, frozen=True, tag="Entered"):
    """He entered a tournament, where men do not meet as they do at other occasions (21.3)."""

    macro = "entered"
    told = (*Spent.told, "occasion")
    public = ("who", "week", "occasion")
    activity: Attend
    occasion: str


CourtWeek = Attended | Entered


class Engaged(BaseEvent, frozen=True, tag="Engaged"):
    """How the month went for all who were at the front."""

    macro, part = "engaged", Part.AFFAIRS
    told = ("kind", "won", "chance")
    public = ("kind", "won", "bearings")
    kind: str
    bearings: dict[str, Bearing]
    won: bool | None = None  # None in winter quarters.
    chance: Fraction = Fraction(0)

    @property
    def concerns(self) -> tuple[str, ...]:
        return tuple(self.bearings)


class Rescue(BaseEvent, frozen=True, tag="Rescue"):
    """A man went back for his fallen comrade."""

    macro, part = "rescue", Part.AFFAIRS
    told = ("rescuer", "comrade", "saved", "hit", "chance", "risk")
    public = ("rescuer", "comrade", "saved")
    rescuer: str
    comrade: str
    saved: bool
    hit: bool  # The rescuer's second chance of death went against him.
    chance: Fraction
    risk: Fraction

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.rescuer, self.comrade

    def told_to(self, reader: str) -> Fields:
        return self.told if reader == self.rescuer else (*self.public, "chance")


CourtEvent = (
    CourtOrderFailed | Renowned | FavoursGained | FavoursSpent | Heard | Petitioned
    | PetitionDecided | Bestowed | OfficeLeft | Denounced | DenunciationDecided | CourtWeek
    | Engaged | Rescue
)  # fmt: skip
