"""Resolving a month into a draft: a record that has not been applied."""

from datetime import datetime

from pbm.common.schedule import DAY, Deadlines
from pbm.office.batches import draft_batch
from pbm.office.catching_up import deadlines_as_before
from pbm.office.deliveries import told_in_time
from pbm.office.game import Game
from pbm.office.month.archive import proof_site
from pbm.office.month.attention import attention, letters_listed
from pbm.office.month.ending import finale_of
from pbm.office.month.history import published_history
from pbm.office.month.newly_listed_ladies import with_new_ladies
from pbm.office.month.reports import from_gm
from pbm.office.month.review import must_wait_for_gm, needs_review, rule_changes
from pbm.office.order_book import order_book_of
from pbm.office.order_wording import speller
from pbm.office.outbox.post import post
from pbm.office.outbox.sending import expire_old_drafts
from pbm.office.society.prospects import next_prospects
from pbm.render.draft import Review, draft_mail
from pbm.render.gazette.digest import Digest
from pbm.render.gazette.duel_news import Rewrite
from pbm.render.gazette.editions import MailEdition, gazette_page
from pbm.render.gazette.issue import Issue, set_issue
from pbm.render.gazette.memory import Annal
from pbm.render.pages import Diary, Mail
from pbm.render.private.briefing import proof_briefing
from pbm.render.private.report import private_reports
from pbm.rules.events import Record
from pbm.rules.month import resolve
from pbm.rules.months import is_december, months_after
from pbm.rules.papers import Papers
from pbm.store.months import Draft
from pbm.store.outbox import Kind

REMEMBERED_ISSUES = 24  # The paper repeats no joke of so many before it.


def make_draft(game: Game) -> None:
    """Resolves the month, sets its paper and reports, and stores them as a new draft."""
    month, store = game.month, game.store
    papers = _papers(game)
    record = resolve(papers, game.rules)
    his = store.rewrites.of_month(month.month)
    issue = issue_of(game, record, {one.key: Rewrite(one.text, one.headline) for one in his})
    ahead = next_prospects(game, papers, record)
    spell, words = speller(game.directory), from_gm(game, month.month)
    reports = private_reports(
        game.printer, record, game.rules, spell, ahead, words, served=issue.digest.served
    )
    # A broken template must stop the draft, and not the publication.
    page = gazette_page(game.printer, issue, next_diary(game), address=game.settings.game.address)
    proof_site(game, issue.digest)
    proof_briefing(game.printer, record, game.rules, next_diary(game))
    draft = Draft(
        month=month.month,
        number=month.drafts + 1,
        made=game.now,
        revision=month.revision,
        rule_changes=rule_changes(game),
    )
    with game.transaction():
        store.drafts.put(draft)
        store.months.change(month.month, drafts=draft.number)
        expire_old_drafts(game)
        save = store.documents.save
        save(month.month, "papers", papers)
        save(month.month, "rules", game.rules)
        save(month.month, "record", record)
        save(month.month, "issue", issue)
        save(month.month, "page", page)
        save(month.month, "reports", reports)
        save(month.month, "digest", issue.digest)
        save(month.month, "phrases", issue.phrases)
        save(month.month, "history", issue.history)
        mail = gm_copy(game, record, issue)
        if needs_review(game):
            # With the revision in its name, a reply to a draft lost in a restore cannot approve it.
            post(
                game,
                mail,
                Kind.DRAFT,
                draft_batch(draft),
                edition=str(month.revision),
                letters=letters_listed(game),
            )
    game.report(f"Resolved {month.month} as draft {draft.number}.")


def gm_copy(game: Game, record: Record, issue: Issue) -> Mail:
    edition = MailEdition(game.printer, issue, next_diary(game), address=game.settings.game.address)
    review, draft = game.settings.review, game.draft
    assert draft
    wait = None if isinstance(review, str) or must_wait_for_gm(game) else review.longest
    return draft_mail(
        game.printer,
        edition,
        Review(record.month, draft.number, needs_review(game), wait, attention(game, record)),
    )


def _papers(game: Game) -> Papers:
    month, book = game.month, order_book_of(game)
    announced, notices = told_in_time(game, book.docket)
    rulings = game.store.rulings.of_month(month.month)
    entries = (entry for entry in book.entries if entry.who in game.world.characters)
    return Papers(
        world=game.world,
        entries=tuple(with_new_ladies(game, entries)),
        announcements_close=month.announcements,
        seed=game.seed("month", month.month),
        announced=announced,
        notices=notices,
        rulings=tuple(one.ruling for one in rulings if not one.undone),
    )


def issue_of(game: Game, record: Record, rewritten: dict[str, Rewrite]) -> Issue:
    """The gazette's issue for this record, set with what earlier issues said in mind."""
    month, store = game.month, game.store
    published = store.months.published()
    recent = published[-REMEMBERED_ISSUES:]
    looks_back = is_december(month.month)  # Its issue looks back on the year.
    back = published[-12:] if looks_back else published[-1:]
    return set_issue(
        game.printer,
        record,
        game.rules,
        game=game.settings.game.name,
        number=month.number,
        colour_seed=game.seed("colour", month.month),
        editorial=month.editorial,
        rewritten=rewritten,
        recent=[p for one in recent for p in store.documents.load(one.month, "phrases", list[str])],
        annals=[store.documents.load(one.month, "digest", Annal) for one in published],
        history=published_history(game),
        corrected=month.corrections > 0,
        finale=finale_of(game, record),
        last_month=game.settings.game.last_month,
        back_numbers=[store.documents.load(one.month, "digest", Digest) for one in back],
    )


def next_deadlines(game: Game) -> tuple[Deadlines, list[datetime]]:
    """The deadlines that the next month would get if it opened now, and any that it would skip."""
    month = game.month
    if before := deadlines_as_before(game):
        return before, []
    waiting = game.store.months.get(months_after(month.month))
    if waiting and waiting.deadline - game.now >= game.settings.notice + DAY:
        # The players have been told these.
        return Deadlines(waiting.announcements, waiting.deadline), []
    return game.settings.schedule.opening(max(game.now, month.deadline), month.deadline)


def next_diary(game: Game) -> Diary:
    deadlines, _ = next_deadlines(game)
    month = months_after(game.month.month)
    times = game.local(deadlines.announcements), game.local(deadlines.orders)
    return Diary(month, *times, paused=game.diary.paused, last_month=game.diary.last_month)
