"""The published issues as files, and the site around them."""

from typing import TYPE_CHECKING

from pbm.common.files import write_file
from pbm.office.game import Game
from pbm.render.pages import Page

if TYPE_CHECKING:
    from pbm.render.gazette.digest import Digest

GAZETTES = "gazettes"
_SITE = {"index.html", "rules.html", "guide.html", "careers"}
_SOCIETY = {"ladies.html", "clubs.html", "regiments.html"}
_WRITERS = 8  # Each page waits for the disk, and hundreds of careers can share the wait.


def write_archive(game: Game) -> None:
    """Writes what is new, and writes again whatever has gone missing."""
    folder, store = game.folder / GAZETTES, game.store
    months = [month.month for month in store.months.published()]
    if game.dry or not months:
        return
    due = store.facts.site_due
    there = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    missing = [month for month in months if not {f"{month}.txt", f"{month}.html"} <= there]
    whole = there >= (_SITE | _SOCIETY if game.rules.society.enabled else _SITE)
    # The site goes first, so an issue that is there vouches for the careers up to its month.
    if due or not whole:
        _write_site(game, months, one_new_issue=missing == months[-1:] and whole)
    for month in months:
        if month in missing or (due and month in months[-2:]):  # The last but one gains a link.
            _write_issue(game, month, months)
    if due:
        with game.transaction():
            store.note(site_due=False)


def proof_site(game: Game, issue: "Digest") -> None:
    """Renders the site from the GM's own templates, if he has any, and throws it away.

    A broken copy then stops the draft, and not the publication.
    """
    if any((game.folder / "templates" / part).is_dir() for part in ("site", "guide")):
        from pbm.render.gazette.site import with_neighbours

        _site(game, [issue], None)
        with_neighbours(game.printer, "", issue.month, [issue.month] * 2)


def _write_issue(game: Game, month: str, months: list[str]) -> None:
    from pbm.render.gazette.site import with_neighbours

    folder, page = game.folder / GAZETTES, game.store.documents.load(month, "page", Page)
    write_file(folder / f"{month}.txt", page.text)
    write_file(folder / f"{month}.html", with_neighbours(game.printer, page.html, month, months))


def _write_site(game: Game, months: list[str], one_new_issue: bool) -> None:
    # Late, as below: a run with nothing to do must not pay for the imports.
    from concurrent.futures import ThreadPoolExecutor

    from pbm.render.gazette.digest import Digest
    from pbm.render.gazette.people import career_path
    from pbm.render.gazette.site import changed_careers

    folder = game.folder / GAZETTES
    issues = [game.store.documents.load(month, "digest", Digest) for month in months]
    only = None
    if one_new_issue:
        lost = {man.id for man in issues[-1].men if not (folder / career_path(man.id)).is_file()}
        only = changed_careers(issues) | lost

    def renew(name: str, html: str) -> None:
        path = folder / name
        if not path.is_file() or path.read_bytes() != html.encode():
            write_file(path, html)

    pages = _site(game, issues, only)
    index = pages.pop("index.html")
    with ThreadPoolExecutor(_WRITERS) as writers:
        list(writers.map(renew, pages, pages.values()))
    renew("index.html", index)  # Last, as it vouches for the rest.


def _site(game: Game, issues: "list[Digest]", only: set[str] | None) -> dict[str, str]:
    from pbm.orders.kinds import summaries
    from pbm.render.gazette.site import chapter_pages, site_pages

    printer, rules, ladies = game.printer, game.rules, game.settings.game.ladies
    return site_pages(
        printer,
        game=game.settings.game.name,
        issues=issues,
        rules_md=printer.render("guide/rules.md.j2", rules=rules),
        guide_md=printer.render("guide/orders.md.j2", rules=rules, more=summaries(rules)),
        only=only,
        chapters=chapter_pages(game.world, rules, ladies),
    )
