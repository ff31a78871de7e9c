"""The private reports, with the GM's own part in them."""

from collections import defaultdict

from msgspec.structs import replace

from pbm.office.game import Game, keyed_hash
from pbm.office.order_wording import speller
from pbm.office.outbox.post import post_gms_words, readers
from pbm.office.roster.changing import changes_between
from pbm.office.society.prospects import next_prospects
from pbm.render.gazette.digest import Digest
from pbm.render.pages import Page
from pbm.render.private.report import FromGM, private_reports
from pbm.rules.events import Record
from pbm.rules.papers import Papers
from pbm.store.asides import Sort


def from_gm(game: Game, month: str) -> defaultdict[str, FromGM]:
    said: defaultdict[str, FromGM] = defaultdict(FromGM)
    for one in game.store.asides.of_month(month, Sort.TOLD, Sort.CHANGED):
        his = said[one.who]
        (his.words if one.sort is Sort.TOLD else his.changes).append(one.text)
    return said


def send_words_apart(game: Game, month: str) -> None:
    """Mails the GM's words by themselves to each man who gets no report, as with `Mail: off`."""
    reached = {man.id for men in readers(game, living=False) for man in men}
    for who, his in from_gm(game, month).items():
        man = game.world.characters.get(who)
        if his.words and man and man.emails and who not in reached:
            text = "\n\n".join(his.words)
            post_gms_words(game, man, text, edition=keyed_hash(month, text))


def reports_to_send(game: Game, month: str) -> dict[str, Page]:
    """Each man's private report, showing any change that the roster has made to him since.

    Call this once the next month has opened.
    """
    load, world = game.store.documents.load, game.world
    reports, record = load(month, "reports", dict[str, Page]), load(month, "record", Record)
    if not (changes := changes_between(game, record.after, world)):
        return reports
    said = from_gm(game, month)
    said |= {who: replace(said[who], later=lines) for who, lines in changes.items()}
    quarrelling = {who for one in {*record.after.causes} ^ {*world.causes} for who in one.pair}
    amended, touched = replace(record, after=world), quarrelling | changes.keys()
    ahead = next_prospects(game, load(month, "papers", Papers), amended)
    spell = speller(game.directory)
    served = load(month, "digest", Digest).served
    return reports | private_reports(
        game.printer, amended, game.rules, spell, ahead, said, touched, served
    )
