"""Looking up what the gazette's phrasebooks can say."""

from itertools import groupby
from pathlib import Path

import click

from pbm.cli.console import say
from pbm.common.text import did_you_mean
from pbm.render.gazette import catalogue
from pbm.render.gazette.meanings import MEANINGS
from pbm.render.wording import wrap


@click.command()
@click.argument("heading", nargs=-1)
@click.option("--facts", is_flag=True, help="List every fact, with a line that uses it.")
def phrases(heading: tuple[str, ...], facts: bool) -> None:
    """List the headings, facts and words of the gazette's phrasebooks.

    With a HEADING, show the standard lines under it, and the facts and words that they use.

    \b
        pbm phrases obituary death
    """
    if heading and facts:
        raise click.UsageError("Give a heading or --facts. A heading shows its own facts.")
    if heading:
        _show_heading(" ".join(heading).strip("[]").lower())
    elif facts:
        _list_facts()
    else:
        _list_headings()


def _file_of(heading: catalogue.Heading) -> str:
    return f"gazette/phrases/{Path(heading.phrases[0].file).name}"


def _list_headings() -> None:
    for file, headings in groupby(catalogue.headings().values(), _file_of):
        say(file)
        for heading in headings:
            say(f"  [{heading.name}]")
    say("\n`pbm phrases HEADING` shows the facts, words and lines of one.")


def _show_heading(name: str) -> None:
    headings = catalogue.headings()
    if name not in headings:
        hint = did_you_mean(name, headings)
        raise click.UsageError(f'There is no heading "{name}".{hint} `pbm phrases` lists them.')
    heading = headings[name]
    say(f"[{name}] is in {_file_of(heading)}.")
    say(wrap(" ".join(heading.facts) or "none", "Facts: "))
    say(wrap(" ".join(heading.words) or "none", "Words: "))
    say()
    for phrase in heading.phrases:
        say(catalogue.as_written(phrase))


def _list_facts() -> None:
    say("A fact that begins with A. can be said of B too.")
    say()
    for fact in catalogue.facts():
        say(f"{fact.name}: {MEANINGS[fact.name]}" if fact.name in MEANINGS else fact.name)
        if fact.example:
            say(f"    [{fact.example.slot}] {catalogue.as_written(fact.example)}")
