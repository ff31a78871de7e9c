"""The site is there from the first run, goes up by itself, and is linked from the mail."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
from datetime import timedelta
from html import unescape
from pathlib import Path

import pytest

from pbm.office import upload
from pbm.render.gazette.people import career_path
from tests.table import FRIENDLY, GM, Table, day

URL = "https://example.org/paris/"
MANUAL = (Path(__file__).parents[2] / "docs/site.md").read_text(encoding="utf-8")
COUNT = "echo >> ../uploads"


def publish_with(table, command):
    path = table.folder / "game.toml"
    others = path.read_text().partition("[site]")[0]
    path.write_text(f'{others}[site]\nurl = "{URL}"\npublish_command = {json.dumps(command)}\n')


def uploads(table):
    path = table.folder.parent / "uploads"
    return path.read_text().count("\n") if path.exists() else 0


def page(table, name):
    return (table.folder / "gazettes" / name).read_text(encoding="utf-8")


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def recipe(word):
    (line,) = re.findall(rf"^publish_command = .*{word}.*", MANUAL, re.MULTILINE)
    return tomllib.loads(line)["publish_command"]


def test_before_the_first_issue_the_site_follows_the_roster_and_the_house_rules(table):
    assert "Anatole Verdier" in page(table, "index.html")
    assert "37 hours" not in page(table, "rules.html")
    row = "id,name,email,sl,strength,constitution,expertise\nGH,Gaspard Huet,none,3,10,10,10"
    table.pbm("roster", "import", table.file(row))
    table.run()
    assert "Gaspard Huet" in page(table, "index.html")
    assert "Gaspard Huet" in page(table, career_path("GH"))
    table.change_settings("[rules.swords]", "[rules.cause]\nnotice_hours = 37\n[rules.swords]")
    table.run()
    assert "37 hours" in page(table, "rules.html")


def test_nothing_secret_or_unpublished_is_in_the_folder(table):
    folder = table.folder / "gazettes"
    for who, text in FRIENDLY.items():
        table.write(who, text)
    table.run(day(21))  # The ballot makes the challenge public.
    before = files_in(folder)
    table.draft()
    for words in (["backup"], ["roster", "export"], ["gazette", "--pdf", "-o"]):
        assert "goes on the web" in table.pbm(*words, folder / "mine.csv", status=1)
    assert files_in(folder) == before
    assert not re.search(rb"secret-of|av@example|gm@example", b"".join(before.values()))


def test_it_is_uploaded_once_for_each_change_and_never_by_a_dry_run(table):
    publish_with(table, COUNT)
    table.pbm("run", "--dry-run")
    assert "waits to be uploaded" in table.pbm("doctor")
    assert uploads(table) == 0
    table.run()
    table.draft()
    assert uploads(table) == 1
    table.pbm("approve")
    assert uploads(table) == 2
    table.run()
    assert uploads(table) == 2
    assert "It was uploaded" in table.pbm("doctor")


def test_the_mail_has_gone_and_the_game_is_free_when_the_command_runs(table):
    script = table.file(
        "from pathlib import Path\n"
        "from pbm.office.folder import holding\n"
        "with holding(Path(), 'game', wait=False):\n"
        "    print(len(list(Path('mail/outbox/new').iterdir())))\n"
    )
    table.draft()
    publish_with(table, f"{sys.executable} {script} > ../sent")
    table.write(GM, "Approve", reply=table.last("draft", GM))
    table.run()
    assert table.mails("gazette")
    assert int((table.folder.parent / "sent").read_text()) == len(table.mails())


def test_a_failure_is_tried_again_and_told_once_it_lasts(table):
    publish_with(table, "echo a-token; test -e ../mended")
    table.write("AV", "Week 1: rest")
    assert [mail.kind for mail in table.run(status=1)] == ["receipt"]
    (notice,) = table.run(table.now + timedelta(hours=3), status=1)
    assert notice.to == GM and "its site is out of date" in notice.subject
    assert "publish_command failed with status 1" in notice.words
    assert "a-token" in (table.folder / "pbm.log").read_text() and "a-token" not in notice.text
    with table.game() as game:
        assert upload.upload_changes(game) == "", "the GM's deeds leave the retries to the runs"
    table.file("", "mended")
    (mended,) = table.run()
    assert "running again" in mended.subject


def test_a_hanging_command_is_ended_with_its_children_and_rested(table, monkeypatch):
    monkeypatch.setattr(upload, "LIMIT_SECONDS", 0.3)
    os.mkfifo(pipe := table.folder.parent / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    publish_with(table, f"{COUNT}; (echo begun; sleep 600) > ../pipe & wait")
    assert "was stopped after" in table.pbm("run", status=1)
    os.set_blocking(reader, True)
    with os.fdopen(reader) as child:
        assert child.read() == "begun\n"  # It ends only when the child is gone.
    table.run(table.now + timedelta(minutes=10), status=1)
    assert uploads(table) == 1
    table.run(table.now + timedelta(hours=1), status=1)
    assert uploads(table) == 2


def test_a_watching_run_answers_letters_while_an_upload_hangs(table):
    publish_with(table, f"{COUNT}; until test -e ../go; do sleep 0.05; done")

    def wait_for(done):
        for _ in range(600):
            if done():
                return
            time.sleep(0.05)
        pytest.fail("It never happened.")

    watching = [sys.executable, "-m", "pbm", *table.arguments("run", "--watch")]
    with subprocess.Popen(watching) as watcher:
        try:
            wait_for(lambda: uploads(table))
            table.write("AV", "Week 1: rest", at=table.now)
            wait_for(lambda: table.mails("receipt"))
        finally:
            table.file("", "go")
            watcher.terminate()
    assert uploads(table) == 1


def test_the_rsync_recipe_gives_a_readable_site_that_has_every_linked_page(tmp_path):
    table, web = Table(tmp_path / "game"), tmp_path / "web"
    publish_with(table, recipe("/var/www").replace("/var/www/paris", str(web)))
    umask = os.umask(0o077)
    try:
        table.begin()
        check_links(table.last("welcome", "AV"), web, "index.html")
        table.play()
    finally:
        os.umask(umask)
    check_links(table.last("gazette", "AV"), web, "1630-01.html")
    assert files_in(web) == files_in(table.folder / "gazettes")
    for path in (web, *web.rglob("*")):
        assert path.stat().st_mode & 0o007 == (0o005 if path.is_dir() else 0o004), path


def check_links(mail, web, first):
    for name in (first, career_path("AV"), "guide.html", "rules.html"):
        assert f"\n{URL}{name}\n" in mail.text and f'href="{URL}{name}"' in mail.html
        assert (web / name).is_file()


def test_the_git_recipe_pushes_the_site_after_a_failed_push(table, tmp_path):
    host, web = tmp_path / "paris.git", tmp_path / "web"
    (setup,) = re.findall(r"```sh\n(git init.*?)```", MANUAL, re.DOTALL)
    setup = setup.replace("git@example.org:me/paris.git", str(host))
    subprocess.run(["sh", "-ec", setup], cwd=table.folder, check=True)
    publish_with(table, recipe("git push"))
    table.run(day(2), status=1)
    subprocess.run(["git", "init", "--bare", "-b", "main", host], check=True)
    table.run()
    subprocess.run(["git", "clone", host, web], check=True)
    assert "guide.html" in files_in(web)
    assert files_in(web) == files_in(table.folder / "gazettes")


def test_a_reply_that_quotes_the_links_with_no_marks_gives_no_orders(tmp_path):
    table = Table(tmp_path / "game")
    publish_with(table, "")
    welcome = table.begin().last("welcome", "AV")
    table.ask("AV", f"Week 1: practise sabre\n\n{welcome.text}", reply=welcome)
    assert table.orders("AV") == ["Week 1: practise sabre"]
    labels = " ".join(re.findall(f'href="{URL}[^"#]*">(.*?)</a>', unescape(welcome.html), re.S))
    assert "career" in labels
    quoted = re.sub(r"(?s)ON THE WEB.*?rules\.html", labels, welcome.text)  # As from the HTML.
    receipt = table.ask("AV", f"Week 2: rest\n\n{quoted}", reply=welcome)
    assert table.orders("AV") == ["Week 1: practise sabre", "Week 2: rest"]
    assert "Your career" not in receipt.words


def test_links_to_the_rules_open_their_sections(table):
    table.change_settings("[rules.swords]", "[rules.society]\nenabled = true\n[rules.swords]")
    table.run()
    for name, number in (("clubs", 13), ("ladies", 14), ("regiments", 15)):
        (anchor,) = re.findall(r'href="rules.html#([^"]+)"', page(table, f"{name}.html"))
        assert f'<h2 id="{anchor}">{number}. ' in page(table, "rules.html")


@pytest.mark.parametrize("url", ["example.org", "javascript:x", "https://a.example.org/#b c"])
def test_a_url_that_is_no_folder_on_the_web_is_refused(table, url):
    publish_with(table, "")
    table.change_settings(URL, url)
    assert "site.url must be" in table.pbm("status", status=1)
