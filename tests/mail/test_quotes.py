"""The samples are model-written, after the shapes that mail programs are known to make."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbm.mail.quotes import Parts, split_text

ATTRIBUTIONS = [
    "On Tue, 9 Mar 2027 at 10:15, The Club <club@example.org> wrote:",
    "On Tue, Mar 9, 2027 at 10:15 AM The Club <\nclub@example.org> wrote:",
    "On Tue, Mar 9, 2027 at 10:15 AM The Club <club@example.org>\nwrote:",
    "On Tue, Mar 9, 2027 at 10:15 AM The Club <club@example.org\n> wrote:",
    "On 09/03/2027 10:15, The Club wrote:",
    "   On Tuesday, 9 March 2027 at 10:15:00 GMT, The Club <club@example.org> wrote:  ",
    "Le mar. 9 mars 2027 à 10:15, Le Club <club@example.org> a\nécrit\xa0:",
    "Am 09.03.27 um 10:15 schrieb Der Club:",
    "Am Di., 9. März 2027 um 10:15 Uhr schrieb Der Club <\nclub@example.org>:",
    "Der Club <club@example.org> schrieb am Di., 9. März 2027,\n10:15:",
    "El mar, 9 mar 2027 a las 10:15, El Club (<club@example.org>)\nescribió:",
    "Op 9 mrt 2027 om 10:15 heeft De Club <club@example.org> het volgende\ngeschreven:",
    "Il giorno mar 9 mar 2027 alle ore 10:15 Il Club <\nclub@example.org> ha scritto:",
    "Em ter., 9 de mar. de 2027 às 10:15, O Clube escreveu:",
    "------- Original Message -------\nOn Tuesday, March 9th, 2027 at 10:15, Club wrote:",
    "-----Original Message-----",
    "From: The Club <club@example.org>\nSent: 09 March 2027 10:15\nTo: Anne\nSubject: Ballot",
    "_" * 32 + "\nFrom: The Club\nSent: Tuesday, March 9, 2027 10:15 AM\nSubject: Ballot",
    "*From:* The Club\n*Sent:* 09 March 2027 10:15\n*To:* Anne\n*Subject:* Ballot",
    "De\xa0: Le Club\nEnvoyé\xa0: mardi 9 mars 2027 10:15\nÀ\xa0: Anne\nObjet\xa0: Vote",
    "Von: Der Club\nGesendet: Dienstag, 9. März 2027 10:15\nAn: Anne\nBetreff: Wahl",
    "De: El Club\nEnviado el: martes, 9 de marzo de 2027 10:15\nPara: Anne\nAsunto: Voto",
    "Van: De Club\nVerzonden: dinsdag 9 maart 2027 10:15\nAan: Anne\nOnderwerp: Stem",
    "Da: Il Club\nInviato: martedì 9 marzo 2027 10:15\nA: Anne\nOggetto: Voto",
    "Subject: Ballot\nDate: Tue, 9 Mar 2027\nFrom: The Club\n<club@example.org>\nTo: Anne",
    "Od: Klub <club@example.org>\nWysłane: wtorek, 9 marca 2027 10:15\nDo: Anne\nTemat: Głos",
    "Feladó: Klub\nElküldve: 2027. március 9., kedd 10:15\nCímzett: Anne\nTárgy: Voks",
    "*Kimden:* Kulüp <club@example.org>\n*Gönderildi:* 9 Mart 2027 Salı 10:15\n*Konu:* Oy",
    "发件人：俱乐部 <club@example.org>\n发送时间：2027年3月9日 10:15\n收件人：Anne\n主题：投票",
    "\u200fمن: النادي <club@example.org>\n\u200fتم الإرسال: ٩ مارس ٢٠٢٧ ١٠:١٥\nإلى: Anne",
    "Από: Η Λέσχη των Ξιφομάχων του Παρισιού και των\nΠεριχώρων <club@example.org>\nΣτάλθηκε: "
    "9/3/2027 10:15\nΘέμα: Ψήφος",
    "-------- Beküldött levél --------\nTárgy: Voks\nFeladó: club@example.org\nDátum: 9 Mar 2027",
    "---- On Tue, 09 Mar 2027 10:15:00 +0000 The Club <club@example.org> wrote ----",
    "---- Tue, 09 Mar 2027 10:15:00 +0800 俱乐部\n<club@example.org> 写 ----",
    ">>> The Club <club@example.org> 3/9/2027 10:15 AM >>>",
    "-- 原邮件 --\n| 发件人 | 俱乐部<club@example.org> |\n| 日期 | 2027年03月09日 10:15 |",
    "2027年3月9日(火) 10:15 クラブ <club@example.org>:",
    "вт, 9 мар. 2027 г. в 10:15, Клуб <\nclub@example.org>:",
    "Klub <club@example.org> ezt írta (időpont: 2027. márc. 9., K,\n10:15):",
    "Vào Th 3, 9 thg 3, 2027 lúc 10:15 Hội Kiếm Sĩ\n<club@example.org> đã viết:",
]


def said(text):
    return [line for line in text.split("\n") if line.strip()]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_replies_above_between_and_below_marked_quotes(attribution):
    text = f"Aim: head\n{attribution}\n\n> Aim: leg\nShots: 2\n>> Shots: 1\n\nWeek 1: rest\n"
    parts = split_text(text)
    assert said(parts.own) == ["Aim: head", "Shots: 2", "Week 1: rest"]
    assert said(parts.quoted) == ["Aim: leg", "Shots: 1"]
    assert parts.own.split("\n").index("Shots: 2") == text.split("\n").index("Shots: 2")


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_all_below_an_attribution_with_no_marks_is_quoted(attribution):
    parts = split_text(f"Aim: head\n{attribution}\n\nAim: leg\n> Shots: 1\nShots: 3\n")
    assert said(parts.own) == ["Aim: head"]
    assert said(parts.quoted) == ["Aim: leg", "Shots: 1", "Shots: 3"]


@pytest.mark.parametrize(
    "old",
    [
        "---------- Forwarded message ---------\nFrom: A <a@example.org>\nDate: 9 Mar 2027\n\n> x",
        "Begin forwarded message:",
        "보낸 사람: 클럽\n\n보낸 날짜: 2027년 3월 9일 오전 10:15\n\n제목: 투표\n\nText",
        "-------- Original message --------From: a@example.org Date: 09/03/2027",
        "On Tuesday, 9 March 2027, Club <club@example.org> wrote:  Shots: 1",
        " ----- Välitetty viesti ----- Lähettäjä: Klubi <club@example.org>Aihe: " + "x " * 400,
        "9 Mart 2027 Salı 10:15:00 GMT+3 tarihinde, Kulüp <club@example.org> yazdı: Shots: 1",
    ],
)
def test_forwarded_and_run_together_mail_is_quoted(old):
    assert said(split_text(f"Aim: head\n{old}\nAim: leg").own) == ["Aim: head"]


@pytest.mark.parametrize(
    "between",
    [
        "--",
        "----------",
        "_" * 32,
        "Regards,\nAnne",
        "Sent from my iPhone",
        "* * *",
        "| Name | Anne |\n| Email | anne@example.org |",
        "Anne <anne@example.org>\n09/03/2027 10:15",
        "--- Duelling orders ---",
        "My orders as of 9 March 2027, 10:15:",
        "Name: Anne\nEmail: anne@example.org\nTel: 020 2012 3456",
        "On 3 May 1625 the Cardinal wrote:",
        "As you wrote:",
        "From: the Cardinal\nTo: the King\nSubject: mules",
        "From: anne@example.org",
        "Date: 9 March 2027",
        "GM: on 9 March 2027 club@example.org wrote:",
        "UH and action\n> 30: L",
        "Surrender: FB v DC\n> 4",
        "endurance\n>= 30 and strength\n> 14: L",
    ],
)
def test_a_fresh_order_is_never_lost(between):
    text = f"Aim: head\n{between}\nShots: 2\n"
    assert split_text(text) == Parts(text, "", "")


@pytest.mark.parametrize(
    "line",
    ["Week 1: practise strength", "Seconds:", "On week 2 I rest", "Vote 3: for", "Decline: DC"],
)
@pytest.mark.parametrize("quote", ["> 2. Anne v Brice", "> Aim: leg", ATTRIBUTIONS[1] + "\n> x"])
def test_the_line_above_a_quote_is_kept_apart_from_it(line, quote):
    assert said(split_text(f"{line}\n{quote}\n").own) == [line]


@pytest.mark.parametrize("order", ["Vote 12: for", "endurance < 30: L", "Aim:head"])
def test_an_order_is_never_taken_for_the_middle_of_an_attribution(order):
    text = f"On 3 April I fight\n{order}\nClub <club@example.org> wrote:\n> Aim: leg"
    assert said(split_text(text).own) == ["On 3 April I fight", order]


@pytest.mark.parametrize("mark", ["-- ", "--\xa0"])
def test_a_signature_ends_at_the_next_quote(mark):
    parts = split_text(f"Aim: head\r\n{mark}\r\nTel: 1\r\n> Aim: leg\r\nShots: 2")
    assert parts == Parts("Aim: head\n\n\n\nShots: 2", "\n\n\nAim: leg", "\n\nTel: 1")


@given(st.lists(st.sampled_from([*ATTRIBUTIONS, "", "-- ", "> a", "DC"]) | st.text(max_size=9)))
def test_own_lines_keep_their_numbers(pieces):
    lines = "\n".join(pieces).replace("\r", "").split("\n")
    own = split_text("\n".join(lines)).own.split("\n")
    assert all(kept in ("", line) for kept, line in zip(own, lines, strict=True))


@pytest.mark.parametrize("unseen", ["\ufeff", "\ufeff\n", "\u200e \n\n"])
def test_what_cannot_be_seen_does_not_hide_a_quote_mark(unseen):
    parts = split_text(f"{ATTRIBUTIONS[0]}\n\n{unseen}> Aim: leg\n\nAim: head")
    assert (said(parts.own)[-1], said(parts.quoted)) == ("Aim: head", ["Aim: leg"])
