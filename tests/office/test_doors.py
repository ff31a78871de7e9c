"""A deed is the same by command, by mail and at the desk."""

import re
from html import unescape

import pytest
from werkzeug.test import Client

from pbm.common.remedies import Door, Remedy
from pbm.common.resources import shipped
from pbm.desk.app import desk_app
from pbm.office.gm import deeds
from pbm.orders.gm_commands import COMMANDS
from pbm.orders.peg.vocabulary import vocabulary
from tests.table import FATAL, GM, command

MIXED = "Aim: leg\nShots: many"


def by_mail(table, text):
    return table.ask(GM, text, reply=table.last("draft", GM)).words


def at_desk(table, path, **form):
    client = Client(desk_app(table.folder, table.now, "s"))
    token = re.search(r'name="token" value="(.*?)"', client.get("/s/").text)[1]
    form = {"token": token, "back": "/letters", **form}
    return unescape(client.post(f"/s{path}", data=form, follow_redirects=True).text)


@pytest.mark.parametrize("this_month", [False, True])
@pytest.mark.parametrize("door", Door)
def test_a_good_order_stands_beside_a_bad_one(table, door, this_month):
    table.draft(FATAL)
    flag = ["--this-month"] * this_month
    if door is Door.SHELL:
        told = command(*table.arguments("orders", "AV", "--set", table.file(MIXED), *flag)).stdout
    elif door is Door.MAIL:
        told = by_mail(table, f"Orders AV{' this month' * this_month}\n{MIXED}\nEnd")
    else:
        told = at_desk(table, "/men/AV/orders", orders=MIXED, this_month="on" * this_month)
    assert "Shots: many" in told
    assert table.orders("AV") == ["Aim: leg"]
    assert table.json("orders", "AV", "--this-month")["orders"] == ["Aim: leg"] * this_month


def test_each_door_words_a_remedy_in_its_own_terms(table):
    table.draft(FATAL)
    assert "`pbm deadline pause`" in table.pbm("deadline", "resume", status=1)
    assert '"Deadline pause" stops it' in by_mail(table, "Deadline resume")
    assert "Stop it on the Month page" in at_desk(table, "/deadline", do="resume")


@pytest.mark.parametrize("remedy", Remedy)
def test_a_remedy_has_words_for_each_door(remedy):
    shell, _, desk = (remedy.at(door, number=7, time="5 May") for door in Door)
    assert "`pbm " in shell
    assert "pbm" not in desk


@pytest.mark.parametrize("deed", deeds.Deed.__subclasses__())
def test_every_deed_is_behind_every_door(deed):
    source = shipped("grammar").parent / "pbm"
    doors = [source.glob("cli/*.py"), source.glob("desk/*.py")]
    # An approval by mail is noted, and the run publishes.
    if deed not in (deeds.Approve, deeds.RenewPassword, deeds.ReleaseMail, deeds.DropMail):
        doors.append([source / "office/gm/commands.py"])
    assert "do" in vars(deed)
    for files in doors:
        assert any(f"deeds.{deed.__name__}(" in file.read_text() for file in files)


def test_every_verb_is_understood_by_mail(table):
    table.draft(FATAL)
    told = by_mail(table, "Hello\n" + "".join(f"{verb}\nEnd\n" for verb in COMMANDS))
    assert "NOT DONE" in told
    assert "is not a command" not in told


def test_the_gms_words_are_not_the_players():
    assert not {"spike", "approved", "pm"} & vocabulary()
