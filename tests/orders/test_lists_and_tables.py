"""A letter of orders reads the same in every layout, and no number lands on the wrong order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbm.mail.quotes import split_text
from pbm.mail.text_or_html import TextOrHtml
from pbm.rules.orders import Rest, Week
from tests.orders.letters import read, spelt

ACTIVITIES = ["rest", "practise sabre", "court Célimène", "visit the theatre", "school"]
ROMAN = ["", "i", "ii", "iii", "iv"]


def down(row, above=""):
    def lay_out(weeks):
        return above + "\n".join(row.format(n=n, i=ROMAN[n], do=do) for n, do in weeks)

    return lay_out


def across(between):
    def lay_out(weeks):
        header = between.join(f"Week {n}" for n, _ in weeks)
        return f"{header}\n{between.join(do for _, do in weeks)}"

    return lay_out


def html(row, around):
    return lambda weeks: TextOrHtml().text_of("", around.format(down(row)(weeks)))


LAYOUTS = [
    *map(down, ["{n}. {do}", "({i}) {do}", "{n},{do}", "{n}\ufe0f\u20e3 {do}", "{n}\t{do}"]),
    *map(down, ["Week {n} ..... {do}", "W{n} → {do}", "| Week {n} | {do} |"]),
    *map(down, ["Week {n}\n{do}", "Week {n}\n\n{do}\n", "\u202aWeek {n}: {do}\ufffc"]),
    down("{n} {do}", "Weeks:\n"),
    down("| {n} | {do} | 3 |", "| Week | Activity | Cost |\n|---|---|---|\n"),
    down("{n};{do}", "week;order\n"),
    *map(across, ["\t", " | ", "    "]),
    html('<li value="{n}"><p>{do}</p></li>', '<ol type="i">{}</ol>'),
    html("<tr><td><p>{n}</p><td><p>{do}</p>", "<table><tr><th>Week<th>Order{}</table>"),
]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(ACTIVITIES), min_size=2, max_size=4))
def test_weeks_read_the_same_in_each_layout(activities):
    weeks = list(enumerate(activities, 1))
    taught = spelt(down("Week {n}: {do}")(weeks))
    assert len(taught.splitlines()) == len(weeks)
    for layout in LAYOUTS:
        assert spelt(layout(weeks)) == taught, layout(weeks)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Votes:\n1. for", "Vote: 1 for"),
        ("My votes\n\n2) yes\n7) no", "Vote: 2 for\nVote: 7 against"),
        ("7. against", "Vote: 7 against"),
        ("Votes:\n1 & 3. for", "Vote: 1 for\nVote: 3 for"),
        ("1 & 2. rest\n3. school", "Weeks 1-2: rest\nWeek 3: school"),
        ("Weeks:\n3. rest", "Week 3: rest"),
        ("Weeks:\n- rest\n- rest\n- rest\n- school", "Weeks 1-3: rest\nWeek 4: school"),
        ("1. rest\n2. rest\n   1. school", "Weeks 1-2: rest"),
        ("1. Votes\n   1. for\n2. Weeks\n   1. rest", "Vote: 1 for\nWeek 1: rest"),
        ("Week 1\tWeek 2\tWeek 3\nrest\t\tschool", "Week 1: rest\nWeek 3: school"),
        ('Week\tAction\nTwo\trest\nThree\t"', "Weeks 2-3: rest"),
        ("| Weapon | sabre |", "Weapon: sabre"),
        ("Vote 1: Week 1: Week 2: rest Week 3: [More.] Seconds: AM", "Week 2: rest\nSeconds: AM"),
    ],
)
def test_each_number_stays_with_its_order(text, meant):
    assert spelt(text) == spelt(meant)


def test_an_html_list_keeps_its_numbers_though_the_text_part_has_lost_them():
    page = '<ol start="2"><li>rest<li><s>rest</s><li>school</ol>'
    text = TextOrHtml().text_of("rest\nrest\nschool\n", page)
    assert spelt(text) == spelt("Week 2: rest\nWeek 4: school")


def test_no_week_is_guessed_where_spaces_hide_which_cell_is_empty():
    assert read("Week 1   Week 2   Week 3\nrest              school").orders == ()


def test_the_receipt_has_the_line_as_he_typed_it():
    [order] = read("Week | Order\n--- | ---\n2 | rest").orders
    assert (order.line, order.text) == (3, "2 | rest")


@pytest.mark.parametrize(
    "introduction",
    [
        "*----- Original Message -----*",
        "- - - Original Message - - -",
        "***** Original Message *****",
        "*On 3 May 2021 at 10:00, Sam <sam@example.org> wrote:*",
        "From:\nSam <sam@example.org>\nSent:\n3 May 2021 10:00\nSubject:\nOrders",
    ],
)
def test_a_starred_or_scattered_introduction_starts_the_quote(introduction):
    own = split_text(f"Week 1: rest\n\n{introduction}\n\nWeek 1: school").own
    assert own.strip() == "Week 1: rest"


@pytest.mark.parametrize("spending", ["²", "20²"])
def test_a_footnote_mark_under_spending_spoils_no_other_row(spending):
    reading = read(f"Week | Activity | Spend\n1 | carouse | {spending}\n2 | rest | 0")
    assert (reading.orders[-1].line, reading.orders[-1].order) == (3, Week(2, Rest()))
