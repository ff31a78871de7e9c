"""Applying a draft and opening the next month, and taking a month back."""

from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import datetime
from functools import cache, partial
from itertools import zip_longest

from msgspec.structs import replace

from pbm.common.errors import PbmError
from pbm.common.progress import counting
from pbm.common.remedies import Remedy
from pbm.office.backups import back_up
from pbm.office.batches import gazette_batch
from pbm.office.catching_up import Republished, note_published
from pbm.office.folder import DATABASE
from pbm.office.game import Game, State
from pbm.office.letters.welcome import welcome
from pbm.office.month.archive import write_archive
from pbm.office.month.attention import letters_listed
from pbm.office.month.drafting import gm_copy, next_deadlines
from pbm.office.month.forms import FormMaker
from pbm.office.month.reports import reports_to_send, send_words_apart
from pbm.office.month.review import is_stale, needs_review
from pbm.office.outbox.post import alert, mail_id, post, readers
from pbm.office.outbox.sending import expire_old_drafts, refused_mail
from pbm.office.roster.changing import install
from pbm.office.roster.next_month import arriving, with_imports
from pbm.render.ballot import court_buttons, forms_text, gazette_votes
from pbm.render.buttons import gazette_button, heir_button
from pbm.render.court.heirs import is_owed_an_heir
from pbm.render.gazette.editions import MailEdition, gazette_page
from pbm.render.gazette.issue import Issue
from pbm.render.links import site_links
from pbm.render.pages import Mail
from pbm.render.private.briefing import Briefings
from pbm.rules.characters import Character
from pbm.rules.events import Record
from pbm.rules.month import carried_over
from pbm.rules.months import month_name
from pbm.rules.papers import Papers
from pbm.store.database import Store
from pbm.store.letters import LetterState, Why
from pbm.store.months import Draft, Month, Stage
from pbm.store.outbox import Kind

_BUTTONS = 6  # In one gazette, for a player with several men.


def fresh_draft(game: Game) -> Draft:
    """The month's draft. Raises if there is none, or if it is stale."""
    game.refuse_if_ended()
    draft, name = game.draft, month_name(game.month.month)
    if draft is None:
        cause = f"There is no draft of {name} to approve."
        if game.state is State.CLOSED:
            raise PbmError(cause, Remedy.RESOLVE)
        if game.store.months.published():
            raise PbmError(
                f"{cause} It is still open, and the month before it is published already."
            )
        raise PbmError(f"{cause} It is still open.")
    if is_stale(game):
        raise PbmError(
            f"The draft of {name} is stale: a ruling, a letter, the roster or the settings "
            "have changed since it was made.",
            Remedy.RESOLVE,
        )
    return draft


def approve(game: Game, seen: tuple[str, int] | None = None) -> str:
    """Publishes the draft, and returns its month.

    `seen` is the month and number of the only draft that may be published.
    """
    with game.changing():
        month = game.month.month
        if seen and seen != (month, fresh_draft(game).number):
            raise PbmError("There is a newer draft than the one that you read. Look at it first.")
        publish(game)
        welcome(game)
        write_archive(game)
    return month


def publish(game: Game) -> None:
    """Applies the draft, opens the next month, and queues the gazette.

    Nothing is resolved anew: what the GM saw is what goes out.
    """
    draft, month, store = fresh_draft(game), game.month, game.store
    if not game.dry:
        back_up(store, game.folder, game.now, "before-publication")
    record = store.documents.load(month.month, "record", Record)
    issue = store.documents.load(month.month, "issue", Issue)
    with game.transaction():
        if not needs_review(game):  # He has had no draft, and his players' notes are in it.
            summary, listed = gm_copy(game, record, issue), letters_listed(game)
            post(game, summary, Kind.NOTICE, f"summary {month.month}", letters=listed)
        if skipped := [game.local(time) for time in _open_next(game, month, record)]:
            alert(game, "skipped", deadlines=skipped, diary=game.diary)
        page = gazette_page(game.printer, issue, game.diary, address=game.settings.game.address)
        store.documents.save(month.month, "page", page)
        store.note(site_due=True)
        expire_old_drafts(game)
        outcome = note_published(game, month.month)
        if outcome is not Republished.IN_OUTBOX:
            edition = month.corrections + (1 if outcome is Republished.CHANGED else 0)
            _mail_gazette(game, month.month, edition, _copies(game, issue, record))
        send_words_apart(game, month.month)
        store.documents.drop(month.month, "reports")
        # A reply may quote this month's mail or last month's. The rest is of no more use.
        store.outbox.forget_texts(before=month.month, sparing=refused_mail(game))
    game.report(f"Published {month.month} from draft {draft.number}.")


def _mail_gazette(
    game: Game, month: str, edition: int, copy_for: Callable[[Sequence[Character]], Mail]
) -> None:
    """Queues each player's copy of the gazette.

    It takes the place of any edition made before a restore, and so needs a number of its own.
    """
    batch = gazette_batch(month)
    earlier = game.store.outbox.of_batch(batch)
    while any(
        mail.message_id == mail_id(game, Kind.GAZETTE, batch, str(edition), mail.recipient)
        for mail in earlier
    ):
        edition += 1
    game.store.outbox.expire_unsent(batch)
    for men in counting(list(readers(game, living=False)), "Setting the gazette"):
        post(game, copy_for(men), Kind.GAZETTE, batch, men, edition=str(edition))


def preview(game: Game, who: str) -> Mail:
    """The mail that his player would get if the draft were approved now."""
    month, load = game.month, game.store.documents.load
    with game.supposing():
        record = load(month.month, "record", Record)
        _open_next(game, month, record)
        man = game.world.characters[who]
        men = game.households.at(man.emails[0]) if man.emails else [man]
        return _copies(game, load(month.month, "issue", Issue), record)(men)


def _copies(game: Game, issue: Issue, record: Record) -> Callable[[Sequence[Character]], Mail]:
    """A function that makes the gazette mail for one player's men.

    Call this once the next month has opened, since each copy carries a form for it.
    """
    reports = reports_to_send(game, issue.month)
    edition = MailEdition(game.printer, issue, game.diary, address=game.settings.game.address)
    form_maker = FormMaker(game, with_causes=False)
    briefings = Briefings(game.printer, record, game.rules, game.world, game.diary)
    button = cache(partial(gazette_button, game.printer))

    def copy(men: Sequence[Character]) -> Mail:
        forms = [] if game.ended else form_maker.forms(men, in_gazette=True)
        living = [man for man in men if man.alive]
        just_dead = [man for man in men if man.id in reports and not man.alive]
        owed = [man for man in men if is_owed_an_heir(man, game.rules) and not game.ended]
        gone = [man for man in men if man in just_dead or man in owed]
        briefed = zip_longest(living + gone or men[-1:], forms)
        buttons = [button(form.character, form.at_front) for form in forms]
        buttons += [heir_button(game.printer, man.id if len(men) > 1 else None) for man in owed]
        votes = [gazette_votes(game.printer, form) for form in forms if form.questions]
        at_court = [court_buttons(game.printer, form) for form in forms[:_BUTTONS]]
        return edition.for_player(
            [reports[man.id] for man in men if man.id in reports],
            forms_text(game.printer, forms),
            [briefings.lines(man, form, named=len(men) > 1) for man, form in briefed],
            "".join(buttons[:_BUTTONS]),
            votes="".join(votes + at_court),
            links=site_links(game.printer, men, issue.month),
            men=[man.id for man in men],
        )

    return copy


def _open_next(game: Game, month: Month, record: Record) -> list[datetime]:
    """Opens the month after this one, and returns the deadlines that it had to skip."""
    store, name = game.store, record.after.month
    deadlines, skipped = next_deadlines(game)
    papers = store.documents.load(month.month, "papers", Papers)
    opened = Month(
        month=name,
        number=month.number + 1,
        announcements=deadlines.announcements,
        deadline=deadlines.orders,
    )
    if waiting := store.months.get(name):  # It had opened once already.
        opened = replace(
            opened,
            revision=waiting.revision,
            editorial=waiting.editorial,
            moves=waiting.moves,
            drafts=waiting.drafts,
        )
    if game.in_last_month:  # The next month still opens, to keep letters in case the GM plays on.
        store.note(ended=True, paused=None, last_month_told=month.month)
        skipped = []
    _release_early_letters(game)
    store.months.change(month.month, state=Stage.PUBLISHED)
    store.months.put(opened)
    if store.facts.paused:  # The new month's clock has lost no time yet.
        store.note(paused=game.now)
    store.documents.save(name, "standing", carried_over(papers.entries, record))
    install(game, with_imports(game, record.after, name))
    return skipped


def _release_early_letters(game: Game) -> None:
    """Marks as unread the held letters of men who arrive next month.

    The next run reads them, and asks the usual proof.
    """
    letters, coming = game.store.letters, {man.id for man in arriving(game)}
    for letter in letters.in_state(LetterState.HELD):
        if letter.why is Why.STRANGER and letter.who in coming:
            letters.change(letter.id, state=LetterState.UNREAD, why=None, tries=0, first_try=None)


def reopen(game: Game, month: str | None = None) -> str:
    """Takes back the last published month, which must be `month` if he names one."""
    store = game.store
    with game.changing():
        published, current = store.months.published(), game.month
        if current.corrections:
            raise PbmError(
                f"{month_name(current.month)} is taken back already, and only one month can be. "
                "Make your changes, and approve its new draft."
            )
        if not published:
            raise PbmError("No month has been published yet, so there is none to take back.")
        if game.state not in (State.OPEN, State.ENDED):
            raise PbmError(
                f"{month_name(current.month)} is past its deadline, so the month before it can no "
                "longer be taken back. Put things right with rulings or the roster."
            )
        last = published[-1]
        if month not in (None, last.month):
            raise PbmError(f"Only the last published month, {last.month}, can be taken back.")
        if not game.dry:  # By a second connection: his letter may have a transaction open.
            with closing(Store(game.folder / DATABASE)) as committed:
                back_up(committed, game.folder, game.now, "before-reopening")
        with game.transaction():
            latest = game.world
            store.note(ended=False)
            store.months.change(current.month, state=Stage.WAITING)
            store.months.change(last.month, state=Stage.CURRENT, corrections=last.corrections + 1)
            store.outbox.expire_unsent(gazette_batch(last.month))
            _keep_addresses(game, latest.characters)
        game.report(f"The GM took back {last.month}.")
    return last.month


def _keep_addresses(game: Game, latest: dict[str, Character]) -> None:
    """Copies today's addresses into a month that is taken back.

    A player who has moved since it was published must not be sent back to his old address.
    """
    men = {
        who: replace(man, emails=latest[who].emails) for who, man in game.world.characters.items()
    }
    install(game, replace(game.world, characters=men))
