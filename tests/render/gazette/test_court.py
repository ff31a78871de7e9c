"""The court in the paper and on the site."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from pbm.house_rules import house_rules
from pbm.render.court.own_facts import own_facts
from pbm.render.gazette.history import History
from pbm.render.gazette.issue import set_issue
from pbm.render.gazette.people import career_path
from pbm.render.gazette.phrasebook import standard
from pbm.render.gazette.site import chapter_pages, site_pages
from pbm.rules.characters import Location
from pbm.rules.court.matters import Matters, OpenDenunciation, OpenPetition
from pbm.rules.court.orders import Back, Bestow, Denounce, Oppose, Petition, ResignOffice
from pbm.rules.world import Cause, Grounds
from tests.paris import man, paris, play
from tests.render.gazette.newsroom import PRINTER, flat
from tests.rules.salon import war

COURT = house_rules({"society": {"enabled": True}, "court": {"enabled": True, "found_out": 1}})
GOVERNOR, WATCH, REVELS = "Governor of Paris", "Captain of the Watch", "Master of the Revels"
NAMES = {"A": "Jean Aubert", "B": "Luc Brissac", "C": "Paul Cordier", "D": "Yves Dumont"}


def court(*, matters=None, causes=(), **sheets):
    men = [
        man(who, **{"name": name, "sl": 13, "crowns": 5000, "favours": 6} | sheets.get(who, {}))
        for who, name in NAMES.items()
    ]
    return paris(*men, matters=matters or Matters(), causes=causes)


def holding(office, until="1630-09"):
    return {"office": office, "office_until": until}


def paper(record, **rest):
    return set_issue(PRINTER, record, COURT, game="G", number=1, colour_seed="c", **rest)


@cache
def intrigue():
    """Aubert petitions and loses to Cordier. Dumont denounces Brissac, and brings him down."""
    world = court(B=holding(WATCH), C=holding(REVELS))
    charge = Denounce("B", "for selling the <lanterns>")
    first = play(world, {"A": [Petition(GOVERNOR)], "D": [charge]}, rules=COURT)
    orders = {"C": [Petition(GOVERNOR), Back("C", 6)], "D": [Oppose("B", 3), Back("C", 3)]}
    return first, play(first.after, orders, rules=COURT)


@cache
def issues():
    first = paper(intrigue()[0])
    history = History(first.history)
    return first, paper(intrigue()[1], history=history, back_numbers=[first.digest])


def site(world, digests, ended=False):
    chapters = chapter_pages(world, COURT)
    return site_pages(
        PRINTER, game="G", issues=digests, rules_md="", guide_md="", chapters=chapters, ended=ended
    )


def words_of(html):
    return flat(re.sub("<.*?>", "", html.partition("<main>")[2]))


def test_what_is_to_be_decided_is_printed_with_the_grievance():
    first = issues()[0]
    column = flat(first.text).partition("BEFORE THE KING")[2]
    assert "Yves Dumont denounces Luc Brissac, Captain of the Watch, “for selling the <l" in column
    assert re.search(f"{GOVERNOR} [^*]*Jean Aubert[^*]*credit", column)
    assert "decided in February 1630" in column
    assert "&lt;lanterns&gt;" in first.html and "&lt;lanterns&gt;" in first.mail


def test_an_unannounced_victory_leads_and_a_disgrace_has_its_article():
    second = issues()[1]
    text = flat(second.text)
    assert second.digest.angle == "upset" and "Cordier" in second.headline
    assert "until the end of January 1631" in text or "to the end of January 1631" in text
    assert "last month “for selling" in text
    assert re.search(f"{REVELS} Paul Cordier [^*]* {GOVERNOR}", text)


def test_the_history_keeps_offices_and_how_they_were_lost():
    history = History(issues()[1].history)
    assert [(one.it, one.until) for one in history.tenures("C", "office")] == [
        (REVELS, "1630-02"),
        (GOVERNOR, ""),
    ]
    assert [one.other for one in history.deeds("B", "disgraced")] == ["D"]
    assert [one.it for one in history.deeds("A", "passed over")] == [GOVERNOR]


@pytest.mark.parametrize(
    ("orders", "news"), [({}, "cleared"), ({"D": [Oppose("B", 2)]}, "disgraced")]
)
def test_a_judgement_is_news_either_way(orders, news):
    matters = Matters(denunciations=(OpenDenunciation("D", "B", WATCH),))
    record = play(court(B=holding(WATCH), matters=matters), orders, rules=COURT)
    assert paper(record).digest.angle == news


def test_a_denunciation_that_must_drop_promises_no_judgement():
    orders = {"D": [Denounce("B")], "B": [ResignOffice()]}
    text = flat(paper(play(court(B=holding(WATCH)), orders, rules=COURT)).text)
    assert "it will drop" in text and "will judge" not in text and "Brissac has resigned" in text


def test_the_paper_is_the_same_however_a_place_was_won():
    matters = Matters(petitions=tuple(OpenPetition(who, WATCH) for who in "ABC"))
    world = court(D=holding(GOVERNOR), matters=matters)
    ways = [
        {"B": [Back("B", 4)], "A": [Back("A", 2)]},
        {"B": [Back("B", 6)], "C": [Back("C", 5)]},
        {"D": [Bestow("B", WATCH)], "A": [Back("A", 6)]},
    ]
    papers = [paper(play(world, orders, rules=COURT)) for orders in ways]
    assert "Brissac" in papers[0].headline
    assert papers[0] == papers[1] == papers[2]


@pytest.mark.parametrize("due", ["1630-01", "1630-02"])
def test_a_cause_for_intrigue_reads_like_one_that_the_gm_granted(due):
    cause = Cause(holder="A", against="B", grounds=Grounds.INTRIGUE, arose="1629-12", due=due)
    found_out, granted, denounced = (
        paper(play(court(causes=(replace(cause, grounds=grounds),)), rules=COURT))
        for grounds in (Grounds.INTRIGUE, Grounds.GRANTED, Grounds.DENOUNCED)
    )
    assert found_out == granted != denounced


def test_the_site_shows_who_holds_what_until_when():
    pages = site(intrigue()[0].after, [issues()[0].digest])
    page = words_of(pages["offices.html"])
    assert "Held by Luc Brissac until the end of September 1630. Denounced by Yves Dumont." in page
    assert "To be decided in February 1630, on the petition of Jean Aubert." in page
    assert 'href="offices.html"' in pages["index.html"]


def test_the_site_invites_no_petition_once_the_game_is_over():
    def offices(ended):
        return words_of(site(intrigue()[0].after, [issues()[0].digest], ended)["offices.html"])

    assert "Open to petitions" in offices(ended=False)
    assert "Open to petitions" not in offices(ended=True)
    assert "To be decided" not in offices(ended=True)


def test_the_site_drops_the_petition_and_the_denunciation_of_men_who_have_since_retired():
    world = intrigue()[0].after
    (denunciation,) = world.matters.denunciations
    gone = [denunciation.accuser, *(one.who for one in world.matters.petitions)]
    retired = {who: replace(world.characters[who], location=Location.RETIRED) for who in gone}
    world = replace(world, characters=world.characters | retired)
    page = words_of(site(world, [issues()[0].digest])["offices.html"])
    assert "Held by Luc Brissac" in page
    assert "Denounced by" not in page and "To be decided" not in page


def test_the_paper_gives_the_level_of_each_open_office():
    assert "Governor of Paris (SL 11)" in flat(issues()[0].text)


def test_a_career_lists_his_offices():
    pages = site(intrigue()[1].after, [one.digest for one in issues()])
    career = words_of(pages[career_path("C")])
    assert "Master of the Revels, from January 1630 to February 1630." in career
    assert "Governor of Paris, since February 1630 and until the end of January 1631." in career
    assert "At Court" not in pages[career_path("A")]


def test_an_obituary_remembers_his_office():
    world = court(A=holding(WATCH) | {"location": Location.FRONT, "regiment": "GAS", "rank": "Pte"})
    deadly = replace(COURT, society=war(death=1).society)
    notice = paper(play(replace(world, month="1630-04"), rules=deadly)).digest.obituaries["A"]
    assert WATCH in notice


def test_the_town_notices_a_term_that_is_running_out():
    text = flat(paper(play(court(B=holding(WATCH, until="1630-02")), rules=COURT)).text)
    thread = text.partition("PARIS THIS MONTH")[2].partition("IN BRIEF")[0]
    assert all(words in thread for words in ("Brissac", WATCH, "February 1630"))


def test_a_holder_who_wins_his_office_again_is_not_called_new():
    first = play(court(A=holding(WATCH, until="1630-01")), {"A": [Petition(WATCH)]}, rules=COURT)
    second = play(first.after, {"A": [Back("A", 6)]}, rules=COURT)
    headline = paper(second, history=History(paper(first).history)).headline
    assert re.search("Stays On|Another Term", headline)


def test_an_appointment_says_whom_he_follows():
    first = play(court(B=holding(WATCH, until="1630-01")), {"A": [Petition(WATCH)]}, rules=COURT)
    second = play(first.after, {"A": [Back("A", 6)]}, rules=COURT)
    lead = paper(second, history=History(paper(first).history)).text.partition("- - -")[0]
    assert "Aubert" in lead and "Brissac" in lead


def test_each_standard_office_and_occasion_has_words_for_three_years():
    def wordings(slot, prefix, name):
        facts = own_facts(prefix, name)
        return sum(one.suits(facts) for one in standard()[slot])

    assert all(wordings("front past duties", "as", name) >= 3 for name in COURT.court.offices)
    for occasion in COURT.court.season.values():
        for slot in ("occasion scene", "coming occasion"):
            assert "customary" in own_facts("at", occasion.name)
            assert wordings(slot, "at", occasion.name) >= 3
