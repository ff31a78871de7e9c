"""The published issues as files, and the site around them."""

from pathlib import Path
from typing import TYPE_CHECKING

from pbm.common.codec import digest_of
from pbm.common.files import open_to_readers, write_file
from pbm.office.game import Game
from pbm.render.pages import Page

if TYPE_CHECKING:
    from pbm.render.gazette.digest import Digest

GAZETTES = "gazettes"
_SITE = {"index.html", "rules.html", "guide.html", "orders.html", "careers"}
# Listed here, since an idle run must not import the gazette's chapters to ask them.
_CHAPTER_PAGES = {
    "society": {"ladies.html", "clubs.html", "regiments.html"},
    "court": {"offices.html"},
}
_WRITERS = 8  # Each page waits for the disk, and hundreds of careers can share the wait.


def write_archive(game: Game) -> None:
    """Writes what is new or out of date, and writes again whatever has gone missing."""
    if game.dry:
        return
    folder, store, facts = game.folder / GAZETTES, game.store, game.store.facts
    months = [month.month for month in store.months.published()]
    there = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    missing = [month for month in months if not {f"{month}.txt", f"{month}.html"} <= there]
    of_chapters = (_CHAPTER_PAGES[chapter] for chapter, on in game.switches.items() if on)
    whole = there >= _SITE.union(*of_chapters)
    settings = digest_of(game.settings.game, game.settings.site.url, game.settings.rule_changes)
    # A ballot changes the order page, which lists the votes.
    world = digest_of(game.world, store.announcements.of_month(game.world.month))
    # The site goes first, so an issue that is there vouches for the careers up to its month.
    if not whole or settings != facts.site_settings or (facts.site_due and missing != months[-1:]):
        _write_site(game, months, every_career=True)
    elif facts.site_due or world != facts.site_world:
        _write_site(game, months, every_career=False)
    elif not missing:
        return
    for month in months:
        # The last issue but one gains a link.
        if month in missing or (facts.site_due and month in months[-2:]):
            _write_issue(game, month, months)
    open_to_readers(folder)  # An upload keeps the modes, and a web server is another user.
    with game.transaction():
        store.note(site_due=False, site_settings=settings, site_world=world)


def proof_site(game: Game, issue: "Digest") -> None:
    """Renders the site from the GM's own templates, if he has any, and throws it away.

    A broken copy then stops the draft, and not the publication.
    """
    copies = game.folder / "templates"
    if any((copies / part).is_dir() for part in ("site", "guide", *_CHAPTER_PAGES)):
        from pbm.render.gazette.site import with_neighbours

        _site(game, [issue], None)
        with_neighbours(game.printer, "", issue.month, [issue.month] * 2)


def _write_issue(game: Game, month: str, months: list[str]) -> None:
    from pbm.render.gazette.site import with_neighbours

    folder, page = game.folder / GAZETTES, game.store.documents.load(month, "page", Page)
    # With a byte-order mark, a browser knows it for UTF-8 even if the host names no charset.
    write_file(folder / f"{month}.txt", page.text.encode("utf-8-sig"))
    write_file(folder / f"{month}.html", with_neighbours(game.printer, page.html, month, months))


def _write_site(game: Game, months: list[str], every_career: bool) -> None:
    # Late, as below: a run with nothing to do must not pay for the imports.
    from concurrent.futures import ThreadPoolExecutor

    from pbm.render.gazette.digest import Digest
    from pbm.render.gazette.people import career_path
    from pbm.render.gazette.site import changed_careers

    folder = game.folder / GAZETTES
    issues = [game.store.documents.load(month, "digest", Digest) for month in months]
    only = None
    if issues and not every_career:
        lost = {man.id for man in issues[-1].men if not (folder / career_path(man.id)).is_file()}
        only = changed_careers(issues) | lost

    def renew(name: str, html: str) -> None:
        path = folder / name
        if not path.is_file() or path.read_bytes() != html.encode():
            write_file(path, html)

    (folder / "careers").mkdir(parents=True, exist_ok=True)  # A game may have no men yet.
    pages = _site(game, issues, only)
    index = pages.pop("index.html")
    with ThreadPoolExecutor(_WRITERS) as writers:
        list(writers.map(renew, pages, pages.values()))
    if not issues:
        _remove_outdated(folder, set(pages))
    renew("index.html", index)  # Last, as it vouches for the rest.


def _remove_outdated(folder: Path, pages: set[str]) -> None:
    """Until an issue links to them, the pages of a man or a chapter go when he or it does."""
    careers = {f"careers/{path.name}" for path in folder.glob("careers/*.html")}
    for name in careers.union(*_CHAPTER_PAGES.values()) - pages:
        (folder / name).unlink(missing_ok=True)


def _site(game: Game, issues: "list[Digest]", only: set[str] | None) -> dict[str, str]:
    from pbm.office.month.order_page import order_page
    from pbm.orders.kinds import summaries
    from pbm.render.gazette.site import chapter_pages, present_men, site_pages

    printer, rules, ladies = game.printer, game.rules, game.settings.game.ladies
    return {"orders.html": order_page(game)} | site_pages(
        printer,
        game=game.settings.game.name,
        issues=issues,
        rules_md=printer.render("guide/rules.md.j2", rules=rules),
        guide_md=printer.render("guide/orders.md.j2", rules=rules, more=summaries(rules)),
        only=only,
        present=present_men(game.world, rules),
        chapters=chapter_pages(game.world, rules, ladies),
        ended=game.diary.ended,
    )
