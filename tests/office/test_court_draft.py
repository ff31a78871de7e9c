"""What the GM is shown of the court, and how he overrules it."""

import re

import pytest
from werkzeug.test import Client

from pbm.desk.app import desk_app
from tests.table import GM, Table, day

COURT = "[rules.society]\nenabled = true\n[rules.court]\nenabled = true\nfound_out = 1\n"
COURTIERS = "id,office,favours\nAV,,3\nBM,Captain of the Watch,1\nCF,,4\nDL,,1"


@pytest.fixture
def court(tmp_path):
    table = Table(tmp_path / "game")
    table.change_settings("[rules.swords]", f"{COURT}[rules.swords]")
    table.begin()
    table.pbm("roster", "import", table.file(COURTIERS))
    return table


def test_the_draft_says_who_won_and_who_fell_with_the_secret_figures(court):
    court.play({"AV": "Petition: Master of the Revels", "CF": "Denounce: BM for sloth"})
    first = court.last("draft", GM).words
    assert "Anatole Verdier (AV) petitions for Master of the Revels." in first
    assert "Basile Morand (BM) is denounced as Captain of the Watch by CF." in first
    men = court.draft({"AV": "Back: myself, 4", "DL": "Oppose: AV", "CF": "Oppose: BM, 2"}, {})[
        "characters"
    ]
    second = court.last("draft", GM).words
    assert "(AV) has credit 3. For him: AV 4. Against: DL 1. Found out: DL." in second
    assert "(AV) wins his petition for Master of the Revels, which needs credit 3." in second
    assert "by CF, is disgraced, since his credit is -2 or less." in second
    assert (men["AV"]["office"], men["BM"]["office"]) == ("Master of the Revels", None)

    court.pbm("roster", "import", court.file("id,office\nAV,none\nBM,Captain of the Watch"))
    court.pbm("approve")
    with court.game() as game:
        av, bm = (game.world.characters[who] for who in ("AV", "BM"))
    assert (av.office, bm.office, bm.office_until) == (None, "Captain of the Watch", "1631-02")


def test_a_spiked_grievance_is_not_printed_and_the_denunciation_stands(court):
    court.draft({"CF": "Denounce: BM for pilfering", "AV": "Press: Odes\nTo follow.\nEnd press"})
    assert 'press item 2: "for pilfering"' in court.last("draft", GM).words
    assert "2, for pilfering" in court.pbm("rule", "spike", "3", status=1)
    court.pbm("rule", "spike", "2")
    court.run(day(27))
    assert "You have spiked the grievance" in court.last("draft", GM).words
    court.pbm("approve")
    paper = court.last("gazette", "BM")
    assert "To follow" in paper.words
    assert "pilfering" not in paper.text + paper.html
    with court.game() as game:
        (standing,) = game.world.matters.denunciations
    assert (standing.accused, standing.grievance) == ("BM", "")


def test_the_desk_offers_the_spike_and_takes_an_office(court):
    court.draft({"CF": "Denounce: BM for <b>sloth</b>"})
    desk = Client(desk_app(court.folder, court.now, "key"))
    page = desk.get("/key/draft").text
    assert "Spike item 1" in page
    assert "for &lt;b&gt;sloth" in page
    assert "<b>sloth" not in page
    token = re.search(r'name="token" value="(.+?)"', page)[1]
    form = {"token": token, "was": "{}", "cell office": "revels"}
    answer = desk.post("/key/roster/men/DL", data=form, follow_redirects=True).text
    assert "office none → Master of the Revels" in answer


def test_the_draft_says_who_won_the_tournament(court):
    court.play()
    champion = court.draft(dict.fromkeys(("AV", "CF"), "Week 2: attend"))["tournament"]["champion"]
    (loser,) = {"AV", "CF"} - {champion}
    # 21.4: the champion takes 100 crowns, and 10 from each entrant.
    line = (
        rf"\({champion}\) wins the Shrovetide tournament and 120 crowns, from a field of 2\. "
        rf"He beats [\w ]+ \({loser}\) in the final\."
    )
    assert re.search(line, court.last("draft", GM).words)


def test_the_draft_says_why_there_was_no_tournament(court):
    court.play()
    court.draft({"AV": "Week 2: attend"})
    assert "(AV) alone entered the Shrovetide tournament" in court.last("draft", GM).words
