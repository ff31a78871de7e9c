"""The site's order page, in a real browser the size of a phone."""

import html
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from playwright.sync_api import expect

from pbm.office.month.order_page import order_page, public_facts
from pbm.orders.declaration import LineKind
from pbm.orders.fields import Announced, Blank
from pbm.orders.kinds import BY_TAG, KINDS, blanks
from pbm.orders.kinds.activities import ACTIVITIES
from pbm.orders.reader import read_orders
from pbm.rules.orders import Exercise, Pastime
from tests.table import ROSTER, Table, day

URL = "https://example.org/paris/"
MARKUP = "Zed </script><img src=x> & Co"
# Two ids are also words of the order language, and one name is markup.
AWKWARD = (
    f"FB,{MARKUP},fb@example.org,secret-of-fb,5,69A,Private,10,10,10,200\n"
    "DC,Denis d'Orléans,dc@example.org,secret-of-dc,5,,,10,10,10,200\n"
)


def begin(folder, society=True):
    more = f'[site]\nurl = "{URL}"\n[rules.society]\nenabled = {str(society).lower()}\n'
    return Table(folder / "game", game="post = true", limits=more).begin(ROSTER + AWKWARD)


@pytest.fixture
def paris(tmp_path):
    return begin(tmp_path)


@pytest.fixture
def phone(chromium, paris):
    """The site is served from the game's folder, and nothing reaches the network."""

    def serve(route):
        route.fulfill(path=paris.folder / "gazettes" / route.request.url.removeprefix(URL))

    size, clipboard = {"width": 360, "height": 740}, ["clipboard-read", "clipboard-write"]
    faults = []
    with chromium.new_page(viewport=size, permissions=clipboard) as page:
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda fault: faults.append(fault))
        page.route("**/*", serve)
        yield page
    assert not faults


def link_in(mail):
    (link,) = re.findall(r'href="([^"]*orders\.html#[^"]*)"', mail.html)
    return html.unescape(link)


def choose(page, **choices):
    for label, choice in choices.items():
        page.get_by_label(label, exact=True).first.select_option(label=choice)


def tapped_letter(page):
    link = urlsplit(page.get_by_role("link", name="Open in my mail").get_attribute("href"))
    assert (link.scheme, link.path) == ("mailto", "orders@example.org")
    parts = parse_qs(link.query)
    return parts["subject"][0], parts["body"][0]


def form_in(page_text):
    return json.loads(re.search(r'application/json">(.*?)</script>', page_text, re.S)[1])


def test_from_the_tap_in_a_ballot_to_the_receipt(paris, phone):
    paris.write("AV", "Challenge: ER, week 2, rapier")
    paris.run(day(21))
    phone.goto(link_in(paris.last("ballot", "DL")))
    phone.get_by_text("Challenges and seconds").click()
    phone.get_by_text("How you fight").click()
    choices = {
        "1. Anatole Verdier v Émile Roussel": "for",
        "Week 1": "practise",
        "Week 1, what": "sabre",
        "Week 2": "court",
        "Week 2, lady": "Agathe",
        "Week 3": "rest",
        "Ask to be seconded by": "Basile Morand",
        "After that, keep repeating": "lunge",
        "After that, keep repeating, then": "parry",
    }
    choose(phone, **choices)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    subject, body = tapped_letter(phone)
    lines = ["Vote: 1 for", "Week 1: practise sabre", "Week 2: court Agathe", "Week 3: rest"]
    lines += ["Seconds: BM", "Default: L-P"]
    assert body.splitlines() == ["Character: DL", *lines]
    expect(phone.locator("#letter")).to_contain_text("\n".join(lines))

    receipt = paris.ask("DL", body, password="", Subject=subject)
    assert receipt.kind == "receipt"
    assert set(lines) <= set(paris.orders("DL"))
    assert link_in(receipt).startswith(f"{URL}orders.html#man=DL&token=ref-")


def test_a_copied_letter_proves_who_he_is_and_nobody_else(paris, phone):
    phone.goto(link_in(paris.last("welcome", "DL")))
    choose(phone, **{"Week 4": "rest", "Week 1": "visit"})  # The second is left unfinished.
    expect(phone.get_by_text("not in your letter").locator("visible=true")).to_have_count(1)
    phone.get_by_role("button", name="Copy").click()
    expect(phone.get_by_role("status")).to_contain_text("Copied")
    copied = phone.evaluate("navigator.clipboard.readText()")

    receipt = paris.ask("DL", copied, password="", Subject="Hello")
    assert paris.orders("DL") == ["Week 4: rest"]
    assert "ref-" not in receipt.text
    paris.write("AV", copied.replace("Character: DL", "Character: AV"), password="")
    paris.run()
    assert paris.orders("AV") == []


def test_names_and_the_fragment_stay_text(phone):
    phone.goto(f"{URL}orders.html#man=<img src=x>&token=ref-1%0AGive: 5 to AV")
    expect(phone.locator("#unproved")).to_be_visible()
    phone.locator("#writer").select_option(label=MARKUP)
    choose(phone, **{"Week 1": "rest"})
    assert tapped_letter(phone) == ("Orders", "Character: FB\r\nWeek 1: rest\r\n")
    assert phone.locator("img").count() == 0


def test_a_challenge_is_on_the_page_only_once_it_is_announced(paris):
    page = paris.folder / "gazettes/orders.html"
    before = page.read_text()
    paris.ask("AV", "Challenge: ER, week 2, rapier")
    with paris.game() as game:
        assert order_page(game) == before == page.read_text()
    paris.run(day(21))
    paris.ask("CF", "Challenge: FP")  # It is too late for this month's ballot.
    votes = [one for one in form_in(page.read_text())["blanks"] if one["keyword"] == "Vote"]
    assert [one["caption"] for one in votes] == ["1. Anatole Verdier v Émile Roussel"]


def test_a_new_kind_needs_only_its_declaration(paris, phone, monkeypatch):
    salute = LineKind(
        name="salute",
        takes="a man",
        example="Salute: AV",
        read=lambda *line: [],
        blanks=lambda facts: [Blank("Salute", (facts.man(),))],
    )
    monkeypatch.setitem(KINDS, "salute", salute)
    with paris.game() as game:
        (paris.folder / "gazettes/orders.html").write_text(order_page(game))
    phone.goto(f"{URL}orders.html#man=DL")
    phone.get_by_text("Your affairs").click()
    choose(phone, Salute="Cyprien Fabre")
    assert tapped_letter(phone)[1].splitlines() == ["Character: DL", "Salute: CF"]


def test_a_man_is_offered_only_the_clubs_and_offices_of_his_level(paris, phone):
    paris.change_settings("[rules.society]", "[rules.court]\nenabled = true\n[rules.society]")
    with paris.game() as game:
        (paris.folder / "gazettes/orders.html").write_text(order_page(game))
    phone.goto(f"{URL}orders.html#man=DC")  # He is of SL 5.
    clubs, offices = (
        phone.get_by_label(label, exact=True).locator("option").all_text_contents()
        for label in ("Join a club", "Petition for an open post")
    )
    assert "the Frog and Peach" in clubs and "the Blue Gables" not in clubs
    assert "the Horse Guards" not in clubs  # He is of no regiment,
    assert phone.get_by_label("Buy a rank").count() == 0  # so he has no rank to buy either.
    phone.locator("#writer").select_option("FB")  # Of SL 5 too, in a regiment whose standing is 1.
    ranks = phone.get_by_label("Buy a rank").locator("option").all_text_contents()
    assert ranks[1:] == ["Subaltern", "Captain", "Major"]
    assert "Aide to the Minister" in offices and "Minister of War" not in offices


def test_a_week_may_be_given_a_second_choice(paris, phone):
    phone.goto(f"{URL}orders.html#man=DL")
    choose(phone, **{"Week 1": "visit my mistress", "Week 1, otherwise": "carouse"})
    assert tapped_letter(phone)[1].splitlines()[1] == "Week 1: visit my mistress, otherwise carouse"


def test_he_can_write_to_another_man_beside_his_orders(paris, phone):
    phone.goto(link_in(paris.last("welcome", "DL")))
    choose(phone, **{"Week 1": "rest"})
    phone.get_by_text("Write to another man").click()
    assert "Didier Lacombe" not in phone.get_by_label("Write to").inner_text()
    words = "Don't come on <b>Friday</b> & say nothing.\n\nWeek 2: teach"
    phone.get_by_label("Your words to him").fill(words)
    expect(phone.locator("#post-fault")).to_contain_text("whom it is for")
    choose(phone, **{"Write to": "Denis d'Orléans"})  # His id is also a word of the language.
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    subject, body = tapped_letter(phone)
    receipt = paris.ask("DL", body, password="", Subject=subject)
    assert "Your letter to Denis d'Orléans is in the post" in receipt.words
    assert words in paris.last("letter", "DC").text
    assert paris.orders("DL") == ["Week 1: rest"]

    phone.get_by_label("Your words to him").fill("That is all. *End of my letter*\nWeek 2: teach")
    expect(phone.locator("#post-fault")).to_contain_text("read the rest as orders")
    assert tapped_letter(phone)[1].splitlines() == ["Character: DL", "Week 1: rest"]


def test_a_game_with_no_post_offers_none(paris, phone):
    paris.change_settings("post = true", "")
    paris.run()
    phone.goto(f"{URL}orders.html#man=DL")
    choose(phone, **{"Week 1": "rest"})
    assert tapped_letter(phone)[1].splitlines() == ["Character: DL", "Week 1: rest"]
    assert phone.get_by_text("Write to another man").count() == 0


def test_only_his_own_link_of_this_month_keeps_a_debtor_from_loans_and_gifts(paris, phone):
    def offered():
        labels = ("Borrow crowns", "Give crowns", "Repay crowns")
        return [label for label in labels if phone.get_by_label(label, exact=True).count()]

    paris.play({"DL": "Borrow: 100"})
    link = link_in(paris.last("gazette", "DL"))
    phone.goto(link)
    assert offered() == ["Repay crowns"]
    phone.get_by_text("Your affairs").click()
    expect(phone.get_by_text("You owe the moneylender")).to_be_visible()
    phone.locator("#writer").select_option("AV")
    assert len(offered()) == 3
    assert "debt" not in link_in(paris.last("gazette", "AV"))
    phone.locator("#writer").select_option("DL")
    phone.goto(f"{URL}orders.html#man=DL")  # The page itself does not know.
    expect(phone.get_by_label("Borrow crowns", exact=True)).to_have_count(1)

    paris.play({"DL": "Repay: all"})
    phone.goto("about:blank")
    phone.goto(link)
    assert len(offered()) == 3


# Sets each list in turn, including those that appear on the way. A negative pick leaves it alone.
PICK = """picks => {
  document.getElementById("writer").dispatchEvent(new Event("change", {bubbles: true}));
  picks.forEach((pick, place) => {
    const list = document.querySelectorAll("fieldset select")[place];
    if (!list || pick < 0) return;
    list.selectedIndex = pick % list.length;
    list.dispatchEvent(new Event("change", {bubbles: true}));
  });
  return document.getElementById("send").getAttribute("href");
}"""


def assert_read(game, lines):
    reading = read_orders("\n".join(lines), game.rules, game.directory, writer="DL")
    assert not (reading.errors or reading.offered or reading.ignored), lines
    assert not [one for one in reading.warnings if one.kind == "meaning.left_to_gm"], lines
    orders = [line for line in lines if not line.startswith("Character:")]
    assert len(reading.orders) == len(orders), lines


def test_whatever_the_page_writes_is_read_without_error_or_offer(paris, phone):
    paris.write("AV", "Challenge: ER")
    paris.run(day(21))
    phone.goto(f"{URL}orders.html#man=DL")

    @settings(max_examples=30, deadline=None, derandomize=True)
    @given(st.randoms(use_true_random=True))
    def check(dice):
        link = phone.evaluate(PICK, [dice.randrange(-100, 1000) for _ in range(120)])
        assert_read(game, parse_qs(urlsplit(link).query)["body"][0].splitlines())

    with paris.game() as game:
        check()


def test_each_kind_of_order_is_on_the_page_unless_it_must_be_typed(paris):
    typed = {"fallback", "routine", "press", "note"}
    with paris.game() as game:
        facts = replace(
            public_facts(game),
            challenges=(Announced(1, ("AV", "BM"), ("A", "B")),),
            holders={"AV": "Master of the Revels"},  # Only a man in office may bestow another.
            occasion=next(iter(game.rules.court.season.values())),
        )
    assert {kind.name for kind in BY_TAG.values() if not kind.blanks(facts)} <= typed
    without_choices = {kind.stores for kind in ACTIVITIES.values() if not kind.choices(facts)}
    assert without_choices == {Exercise, Pastime}  # Exercise is among the choices of Practise.


def fillings(fields):
    """Each choice of each field at least once, with the other fields at their first choice."""
    texts = [
        [field.before + one.text + more for one in field.choices for more in fillings(one.then)]
        + ([""] if field.optional else [])
        for field in fields
    ]
    firsts = [one[0] for one in texts]
    varied = (
        "".join([*firsts[:place], text, *firsts[place + 1 :]])
        for place, choices in enumerate(texts)
        for text in choices
    )
    return list(dict.fromkeys(varied)) or [""]


@pytest.mark.parametrize("society", [False, True])
def test_every_choice_is_read(tmp_path, society):
    with begin(tmp_path, society).game() as game:
        declared = blanks(public_facts(game))
        assert ("Club" in {blank.keyword for blank in declared}) == society
        for blank in declared:
            if blank.keyword not in ("Week 2", "Week 3", "Week 4"):
                for value in fillings(blank.fields):
                    assert_read(game, [f"{blank.keyword}: {value}"])
