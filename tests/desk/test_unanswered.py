"""An offer that the player never answered."""

from urllib.parse import urljoin

from tests.table import Table, day


def test_the_desk_can_say_yes_for_him(tmp_path, desk):
    table = Table(tmp_path / "game").begin()
    table.ask("DL", "I want to retire.")
    table.run(day(26))
    with desk(table) as page:
        page.goto(urljoin(page.url, "letters/1"))
        page.get_by_role("button", name="Say Yes for him").click()
        page.get_by_text("You have said Yes for Didier Lacombe").wait_for()
    assert "retired" in table.pbm("roster", "export")
