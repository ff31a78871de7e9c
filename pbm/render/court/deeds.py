"""Which of the court's events may open a man's gazette. See mail/briefing.txt.j2 for the words."""

from collections.abc import Mapping

from pbm.render.society.deeds import Deeds
from pbm.rules.court import events as e
from pbm.rules.court.tournament_events import Crowned, Fenced
from pbm.rules.events import Event
from pbm.rules.house import Rules


def deeds(event: Event, names: Mapping[str, str], rules: Rules) -> Deeds:
    match event:
        case Crowned():
            yield event.who, "champion", event.occasion
        case e.Attended(talk_of_the_town=True):
            yield event.who, "talked of", event.occasion
        case Fenced():
            yield event.loser, "put out", names[event.winner]
        case e.PetitionDecided(post=int(school), won=True):
            yield event.who, "made instructor", str(school)
        case e.PetitionDecided(post=str(office)):
            yield event.who, "took office" if event.won else "denied office", office
        case e.Petitioned(post=str(office)):
            yield event.who, "petitioned", office
        case e.OfficeLeft(departure=e.Departure.RESIGNED):
            yield event.who, "resigned office", event.office
        case e.OfficeLeft(departure=e.Departure.TERM_ENDED | e.Departure.ABOLISHED):
            yield event.who, "left office", event.office
        case e.Rescue(saved=True):
            yield event.rescuer, "saved", names[event.comrade]
            yield event.comrade, "was saved", names[event.rescuer]
        case e.Denounced():
            yield event.accuser, "denounced", names[event.accused]
            yield event.accused, "was denounced", names[event.accuser]
        case e.DenunciationDecided(judgement=e.Judgement.DISGRACED):
            yield event.accused, "disgraced", event.office
            yield event.accuser, "brought down", names[event.accused]
        case e.DenunciationDecided(judgement=e.Judgement.CLEARED):
            yield event.accused, "cleared", ""
