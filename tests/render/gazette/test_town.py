"""Paris This Month, From the Front, the year's honours and the opening paragraph."""

import re

import pytest
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.phrasebook import standard
from pbm.render.gazette.town.doings import _IN_BRIEF, _WEIGHTS
from pbm.rules import orders as o
from pbm.rules.characters import Location
from pbm.rules.honour.events import Duel
from pbm.rules.rulings import AwardPoints, SettleVote
from pbm.rules.schools.events import Studied, Taught
from pbm.rules.society import events as e
from pbm.rules.society.events import Applied, WentOut, Wooed
from tests.paris import ENDINGS, RULES, STEMS, man, paris, play
from tests.render.gazette.newsroom import IDLER, LUNGER, PRINTER, duel, flat
from tests.rules.salon import SOCIETY, society, war, weeks
from tests.rules.test_society_properties import months

RED, FROG = "Red Phillips", "the Frog and Peach"
SURE = society(court_min=1, court_max=1, stake_chance=1, enlist_base=1)
HOPELESS = society(court_min=0, court_max=0, stake_chance=0)
NAMES = {"A": "Jean Aubert", "B": "Luc Brissac", "C": "Paul Cornet", "D": "Marc Dufour"}


def cast(month="1630-01", **sheets):
    men = (man(who, **{"name": NAMES[who], "crowns": 900} | his) for who, his in sheets.items())
    return paris(*men, month=month)


def paper(record, rules, *back):
    settings = {"game": "G", "number": 1, "colour_seed": "c"}
    return set_issue(PRINTER, record, rules, back_numbers=[one.digest for one in back], **settings)


def section(issue, title="PARIS THIS MONTH"):
    found = re.search(rf"(?s)= {title} =+\n(.*?)\n==", issue.text)
    return flat(found[1]) if found else ""


def table_row(issue, name):
    (row,) = re.findall(rf'<th scope="row">{name}</th>(.*)</tr>', issue.html)
    return re.findall("<td>(.*?)</td>", row)


def in_order(text, *words):
    return re.search(".*".join(map(re.escape, words)), text)


def test_a_month_week_by_week_in_every_form():
    world = cast(A={"club": RED}, B={"mistress": "Margot"}, C={"mistress": "Babette"}, D={})
    orders = {
        "A": weeks(o.MyClub(), o.MyClub(gamble=True)),
        "B": weeks(o.Toady("A"), o.Visit("the court")),
        "C": weeks(o.Rest(), o.Rest(), o.Court("Margot"), o.Enlist("GAS")),
    }
    issue = paper(play(world, orders, rules=SURE), SURE)
    assert table_row(issue, "Aubert") == [f"host at {RED}", f"{RED}; won at cards", "·", "·"]
    assert table_row(issue, "Brissac") == ["guest of Aubert", "shut out of the court", "·", "·"]
    assert table_row(issue, "Cornet")[2:] == ["won Margot", "joined the Gascon Regiment"]
    assert "guest of Aubert" in issue.mail
    assert re.search(r"\nCornet {39}won Margot +joined the\n +Gascon\n", issue.text)
    assert all("Dufour was not seen" in form for form in (issue.text, issue.html, issue.mail))
    assert all("Babette" in html for html in (issue.html, issue.mail))
    assert issue.headline in ("Margot Leaves Brissac", "Cornet Steals Margot")
    assert re.search("Margot.*Cornet", section(issue, "THE TALK OF THE TOWN"))


def test_a_refusal_and_a_crowded_door_are_told_as_such():
    suit = o.Court("Margot")
    orders = {"A": weeks(suit, suit, suit), "B": weeks(o.Rest(), o.Rest(), suit)}
    issue = paper(play(cast(A={}, B={}), orders, rules=HOPELESS), HOPELESS)
    assert table_row(issue, "Aubert")[:2] == ["refused by Margot"] * 2
    assert table_row(issue, "Brissac")[2] == "met a rival at Margot’s; duelled"


def test_a_man_has_a_row_only_if_he_was_seen_off_the_duelling_ground():
    theatre = o.Visit("the theatre")
    orders = {
        "A": [o.Challenge("B"), *LUNGER, *weeks(o.Rest(), theatre)],
        "B": IDLER,
        "C": weeks(o.Rest(), o.Rest(), theatre),
    }
    world, allowed = cast(A={}, B={}, C={}, D={}), (SettleVote(1, True),)
    issue = paper(play(world, orders, rules=SOCIETY, rulings=allowed), SOCIETY)
    assert table_row(issue, "Aubert") == ["duelled", "the theatre", "·", "·"]
    assert issue.html.partition('class="weeks"')[2].partition("</table>")[0].count('"row"') == 2
    assert in_order(
        section(issue, "WHO WAS WHERE"),
        "Brissac was seen only on the duelling ground",
        "Dufour was not seen at all",
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        pytest.param(({}, [o.Resign("club")]), ({"crowns": 0}, []), id="why he left his club"),
        pytest.param(
            ({"mistress": "Olympe", "neglect": 2}, []),
            ({"mistress": "Olympe", "crowns": 20}, []),
            id="why she left",
        ),
        pytest.param(
            ({"crowns": 20}, weeks(o.Court("Olympe"))),
            ({}, weeks(o.Exercise("strength"))),
            id="a suit that he could not pay for",
        ),
        pytest.param(
            ({"crowns": 30}, weeks(o.MyClub(gamble=True))),
            ({}, weeks(o.MyClub())),
            id="a stake that he had not got",
        ),
        pytest.param(({}, weeks(o.Toady("B"))), ({}, []), id="a host who was not there"),
        pytest.param(({}, [o.Volunteer(1)]), ({}, [o.Volunteer(3)]), id="his term"),
    ],
)
def test_11_6_the_town_is_told_no_secret(one, other):
    def told(sheet, orders):
        record = play(cast(A={"club": RED} | sheet, B={}), {"A": orders}, rules=SOCIETY)
        return paper(record, SOCIETY)

    assert told(*one) == told(*other)


def public_men(record):
    out = (WentOut, Wooed, Applied, Studied, Taught)
    station = (e.ClubJoined, e.ClubLeft, e.RankBought, e.RegimentLeft, e.Campaigned, e.Returned)
    for event in record.events:
        if isinstance(event, Duel):
            yield from event.concerns
        elif isinstance(event, (*out, *station, e.Fell, e.Titled, e.MistressLost)) or (
            isinstance(event, e.Weighed) and event.after != event.before
        ):
            yield event.who


@pytest.mark.parametrize("seed", range(3))
def test_every_man_who_did_something_public_is_named(seed):
    back = []
    for _, record in months(seed):
        back.append(paper(record, SOCIETY, *back))
        news = flat(back[-1].text.partition("= THE LADDER =")[0])
        for who in public_men(record):
            assert re.search(rf"\b{who}\b", news), (record.month, who)


def test_a_large_game_has_leads_and_names_the_rest_once_in_brief():
    names = [f"{stem}{end}{'esx'[n]}" for n in range(3) for stem in STEMS for end in ENDINGS]
    ladies = list(SOCIETY.society.ladies)
    men = [man(f"M{n}", name=f"Jean {name}", club=RED, crowns=900) for n, name in enumerate(names)]
    orders = {
        one.id: weeks(
            o.Toady("M0") if n % 9 == 1 else o.MyClub(n % 2 == 0),
            o.Court(ladies[n]) if n < len(ladies) else o.Visit("the theatre"),
            o.Toady(f"M{n - 1}") if n % 2 else o.MyClub(),
        )
        for n, one in enumerate(men)
    }
    issue = paper(play(paris(*men), orders, rules=SOCIETY), SOCIETY)
    leads, briefs = section(issue).lower().split("in brief.")
    assert len(leads) < 3000 and "WHO WAS WHERE" not in issue.text
    assert all(name.lower() in briefs for name in names)
    assert len(briefs) < 40 * len(names)


def test_every_kind_of_news_has_a_sentence_and_a_brief():
    slots = set(standard())
    unworded = [kind for kind in _WEIGHTS if not {f"town {kind}", f"the week {kind}"} & slots]
    assert unworded == []
    assert {f"town brief {kind}" for kind in _WEIGHTS if kind not in _IN_BRIEF} <= slots


def test_without_society_where_a_man_went_is_printed_only_by_a_house_rule():
    orders = {
        "A": weeks(o.Visit("the theatre"), o.Pastime("plot treason", lady="Ninon")),
        "B": weeks(o.Study()),
    }
    record, gossip = play(cast(A={}, B={}), orders), house_rules({"month": {"public_weeks": True}})
    assert not re.search("PARIS THIS|theatre|Ninon", paper(record, RULES).text)
    issue = paper(record, gossip)
    assert table_row(issue, "Aubert") == ["the theatre", "called on Ninon", "·", "·"]
    assert not re.search("treason|Brissac", section(issue) + section(issue, "WHO WAS WHERE"))
    assert "calls are public" in PRINTER.render("guide/rules.md.j2", rules=gossip, game="G")


@pytest.mark.parametrize(
    ("was", "now", "words"),
    [
        ({}, {"sl": 7}, "level 7"),
        ({}, {"sl": 4}, "(fell|slipped) to level 4"),
        ({}, {"title": "Baron"}, "addressed as Baron"),
        ({"title": "Baron"}, {}, "no longer bears"),
        ({}, {"regiment": "KM", "rank": "Maj"}, "Musketeers with the rank of Major"),
        ({"regiment": "KM"}, {"regiment": "KM", "rank": "Maj"}, "Major"),
        ({"regiment": "KM", "rank": "Maj"}, {"regiment": "KM"}, "reduced to Private"),
        ({"regiment": "KM"}, {}, "(left|roll of) the King"),
        ({}, {"location": Location.FRONT}, "for the front|to the war"),
        ({"location": Location.FRONT}, {}, "home|come back"),
        ({}, {"location": Location.RETIRED}, "retired"),
        ({}, {"location": Location.DEAD}, "death of"),
        ({"location": Location.RETIRED}, {}, "out of retirement"),
        ({}, {"crowns": 5, "strength": 17, "mistress": "Ninon"}, "^$"),
    ],
)
def test_the_gms_changes_to_the_roster_are_news(was, now, words):
    leader = {"sl": 15}  # A change at the top would be on the front page.
    last = paper(play(cast(A=was, B=leader)), RULES)
    assert re.search(words, section(paper(play(cast("1630-02", A=now, B=leader)), RULES, last)))


def test_a_newcomer_is_announced_by_a_running_game(table):
    table.play()
    row = "id,name,email,sl,strength,constitution,expertise\nZZ,Zeno Zed,z@example.org,3,9,9,9"
    table.pbm("roster", "import", table.file(row, "new.csv"))
    table.play()
    table.play()
    texts = [flat((table.folder / f"gazettes/1630-0{n}.txt").read_text()) for n in (1, 2, 3)]
    news = ["Zeno Zed" in text.partition("= THE STANDINGS")[0] for text in texts]
    assert news == [False, True, False]


def test_from_the_front():
    rules, away = war(mention=1, promotion=1), {"location": Location.FRONT}
    world = cast(A=away | {"regiment": "KM", "mentions": 2, "serves_until": "1630-01"}, B={})
    issue = paper(play(world, {"B": [o.Volunteer(2)]}, rules=rules), rules)
    article = section(issue, "NEWS FROM THE WAR")
    assert all(word in article for word in ("Aubert", "Private", "Subaltern"))
    assert re.search("once|one (fresh )?mention", article)
    column = section(issue, "FROM THE FRONT")
    assert "Brissac has" in column and "Aubert" not in column
    assert section(paper(play(cast(A={}), rules=rules), rules), "FROM THE FRONT") == ""


def test_decembers_honours_count_that_year_alone():
    rules, issues = war(mention=1), []
    world = cast("1629-12", A={"sl": 1}, B={"sl": 20}, C={"location": Location.FRONT, "sl": 9})
    for lucky, month in (("B", "1629-12"), ("A", "1630-11"), ("A", "1630-12")):
        awards = (AwardPoints(lucky, 500 if lucky == "B" else 50),)
        record = play(replace(world, month=month), rules=rules, rulings=awards)
        issues.append(paper(record, rules, *issues))
        world = record.after
    assert "YEAR" not in issues[1].text
    assert in_order(
        section(issues[2], "THE YEAR’S HONOURS"),
        *("First Gentleman", "Brissac", "Aubert, up two levels", "Cornet, with two mentions"),
    )
    assert "status points" not in section(issues[2], "THE YEAR’S HONOURS")


def test_a_game_without_society_honours_its_best_duellist():
    won = paper(duel(LUNGER, IDLER), RULES)
    issue = paper(play(cast("1630-12", A={}, B={})), RULES, won)
    assert "Jean Aubert, with one victory" in section(issue, "THE YEAR’S HONOURS")


@pytest.mark.parametrize(
    ("sheet", "orders", "fought_in", "styled"),
    [
        ({"regiment": "GAS", "sl": 9}, [o.Buy("Cap")], 1, "Captain Jean Aubert"),
        ({"regiment": "GAS"}, [o.Resign("regiment")], 1, "Jean Aubert"),
        ({}, weeks(o.Enlist("GAS")), 1, "Jean Aubert"),
        ({}, weeks(o.Enlist("GAS")), 2, "Private Jean Aubert"),
    ],
)
def test_a_duellist_has_the_rank_that_he_held_that_week(sheet, orders, fought_in, styled):
    mine = [o.Challenge("B", o.Terms(fought_in)), *orders, *LUNGER]
    world, allowed = cast(A=sheet, B={}), (SettleVote(1, True),)
    (story,) = paper(
        play(world, {"A": mine, "B": IDLER}, rules=SURE, rulings=allowed), SURE
    ).stories
    assert set(re.findall("(?:Private |Captain )?Jean Aubert", story.text)) == {styled}


def test_the_paper_counts_a_mans_months_at_the_front():
    rules, issues = war(), []
    world, orders = cast(A={"regiment": "KM", "mistress": "Margot"}, B={}), {"A": [o.Volunteer(3)]}
    for _ in range(5):
        record = play(world, orders, rules=rules)
        issues.append(paper(record, rules, *issues))
        world, orders = record.after, {}
    gone, first, second, home, after = (section(one, "FROM THE FRONT") for one in issues)
    assert in_order(gone, "Private Jean Aubert", "Musketeers", "leaves Margot")
    assert "first month" in first and "second month" in second and "three months" in home
    assert (after, [one.digest.served.get("A") for one in issues]) == ("", [None, 1, 2, 3, None])


def test_11_6_plunder_is_not_in_the_paper():
    def told(rules):
        world = cast(A={"location": Location.FRONT}, B={})
        return paper(play(world, rules=rules), rules)

    assert told(war(plunder=1)) == told(war())


def test_a_death_at_the_front_leads_a_duel_that_both_men_survived():
    rules, world = war(death=1), cast(A={}, B={}, C={"location": Location.FRONT})
    orders = {"A": [o.Challenge("B"), *LUNGER], "B": IDLER}
    issue = paper(play(world, orders, rules=rules, rulings=(SettleVote(1, True),)), rules)
    assert "Cornet" in issue.headline
    for form in (issue.text, issue.html, issue.mail):
        assert in_order(
            flat(form).lower(), issue.headline.lower(), "affairs of honour", "aubert beat"
        )


def test_a_man_is_mentioned_under_the_rank_from_which_he_is_promoted():
    rules = war(mention=1, promotion=1)
    # So many that some have no article, and are left to the column.
    private = {"location": Location.FRONT, "regiment": "KM"}
    men = (man(f"M{n}", name=f"Jean {stem}ac", **private) for n, stem in enumerate(STEMS[:8]))
    news = section(paper(play(paris(*men), rules=rules), rules), "FROM THE FRONT")
    assert in_order(news, "Private Jean", "to Subaltern") and "Subaltern Jean" not in news


def test_the_story_of_a_title_says_what_it_brings():
    record = play(cast(A={"sl": 9}, B={}), rules=SOCIETY, rulings=(AwardPoints("A", 27),))
    talk = section(paper(record, SOCIETY), "THE TALK OF THE TOWN")
    assert in_order(talk, "level 10", "2 status points and 30 crowns a month")


def test_two_years_of_mottoes_are_all_different():
    assert len({one.source for one in standard()["motto"]}) >= 24
