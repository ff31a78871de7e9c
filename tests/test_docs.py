"""The manual names everything there is, and its examples work."""

import json
import re
import shlex
import textwrap
import tomllib
from pathlib import Path

import click
import msgspec
import pytest

from pbm import settings
from pbm.cli.main import pbm
from pbm.house_rules import house_rules
from pbm.orders.gm_commands import COMMANDS, FORMS
from tests.table import FRIENDLY, command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples(name, language):
    found = re.findall(rf"(?ms)^ *```{language}\n(.*?)^ *```", page(name))
    assert found
    return [textwrap.dedent(one) for one in found]


def commands(group=pbm, prefix=()):
    for name in group.list_commands(click.Context(group)):
        one = group.get_command(click.Context(group), name)
        if isinstance(one, click.Group):
            yield from commands(one, (*prefix, name))
        else:
            yield " ".join((*prefix, name)), one


def parse(line):
    """Raises a usage error as running it would, but runs nothing."""
    words, one = shlex.split(re.split(r" [>#]|\)", line)[0])[1:], pbm
    while isinstance(one, click.Group):
        context = one.make_context("pbm", words, resilient_parsing=False)
        _, one, words = one.resolve_command(context, [*context._protected_args, *context.args])
    one.make_context("pbm", words)


@pytest.mark.parametrize(("name", "one"), [*commands()])
def test_each_command_is_documented_with_its_options_and_has_an_example(name, one):
    listed, _ = page("docs/commands.md").split("\n## Rulings")
    (row,) = re.findall(rf"(?m)^\| `{name}[ `].*?\|", listed)
    assert all(param.opts[0] in row for param in one.params if isinstance(param, click.Option))
    shown = re.findall(r"(?m)(?:^ +|[&|;] )(pbm [^&|\n]+)", command(*name.split(), "--help").stdout)
    assert any(name in line for line in shown)
    for line in shown:
        parse(line)


def test_the_commands_in_the_manual_are_well_formed():
    lines = [line for path in PAGES for line in re.findall(r"(?m)^ *(pbm [a-z-].*)", page(path))]
    lines += re.findall(r"`(pbm [^`]+ [^`]+)`", page("docs/gm.md"))
    assert len(lines) > 15
    for line in lines:
        parse(line)


def test_each_setting_ruling_and_reply_is_documented():
    tables = settings.GameTable, settings.ScheduleTable, settings.InboxTable, settings.OutboxTable
    for field in (field for table in tables for field in msgspec.structs.fields(table)):
        assert f"`{field.name}`" in page("docs/settings.md")
    assert all(f"| `{verb} " in page("docs/commands.md") for verb in FORMS)
    assert all(f"`{v.title()}" in page("docs/gm.md") for v in {*COMMANDS} - {*FORMS, "rule"})


def test_the_json_keys_are_documented(table):
    table.play(FRIENDLY)
    results, shown = table.json("results"), json.loads(*examples("docs/commands.md", "json"))
    assert shown.keys() <= results.keys()
    assert shown["duels"][0].keys() <= results["duels"][0].keys()
    keys = [*table.json("status"), *table.json("letters", "list", "--all")["letters"][0]]
    assert all(f"`{key}`" in page("docs/commands.md") for key in keys)


def test_the_examples_work(table):
    (letter,) = examples("README.md", "orders")
    table.change_settings("[rules.swords]", "[rules.society]\nenabled = true\n[rules.swords]")
    table.pbm("roster", "import", table.file(*examples("docs/gm.md", "csv"), "roster.csv"))
    read = table.json("check", table.file(letter), "--as", "GB")
    assert (read["errors"], read["ignored"]) == ([], [])
    for house in examples("docs/settings.md", "toml"):
        assert house_rules(tomllib.loads(house)["rules"]) != house_rules({})
    for bout in examples("docs/bouts.md", "toml"):
        assert table.json("duel", table.file(bout))["parties"] == ["a", "b"]


def test_the_balance_table_is_todays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown, _, rest = command("balance").stdout.partition("### Each style against")
    assert shown + rest.split("\n\n")[-1] in page("docs/bouts.md")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        target = path.parent / (file or path.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", page(target))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    assert path.name == "README.md" or f"docs/{path.name}" in page("README.md")
