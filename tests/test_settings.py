import pytest

from pbm.common.errors import PbmError
from pbm.mail.endpoints import Maildir
from pbm.settings import read_settings
from tests.table import SETTINGS

CLEAN = SETTINGS.format(game="", review="required", inbox="", outbox="")
IMAP = '[inbox]\nkind = "imap"\nhost = "imap.example.org"\nuser = "orders"\n'


def read(folder, text, encoding="utf-8"):
    (folder / "game.toml").write_bytes(text.encode(encoding))
    return read_settings(folder)


def test_both_ends_are_maildirs_in_the_game_folder_by_default(tmp_path):
    settings = read(tmp_path, CLEAN)
    assert settings.inbox == Maildir(tmp_path / "mail/inbox")
    assert settings.outbox == Maildir(tmp_path / "mail/outbox")


@pytest.mark.parametrize(("security", "port"), [("tls", 993), ("starttls", 143)])
def test_the_port_follows_the_security(tmp_path, security, port):
    table = f'{IMAP}password_env = "P"\nsecurity = "{security}"'
    assert read(tmp_path, CLEAN.replace("[inbox]", table)).inbox.port == port


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = CLEAN.replace("Agathe", "Célestine")
    assert read(tmp_path, text.replace("\n", "\r\n"), encoding) == read(tmp_path, text)


@pytest.mark.parametrize(
    "ladies",
    [
        "[rules.society.ladies]\nZélie = { sl = 6 }\nÉlise-Aimée.sl = 7",
        "[rules.society.ladies.Zélie]\nsl = 6\n[rules.society.ladies.Élise-Aimée]\nsl = 7",
        "[rules.society]\nladies = { Zélie = { sl = 6 }, Élise-Aimée = { sl = 7 } }",
    ],
)
def test_a_name_with_an_accent_needs_no_quotes(tmp_path, ladies):
    settings = read(tmp_path, CLEAN.replace("The Test Gazette", "Zélie = Élise.") + ladies)
    named = settings.rules.society.ladies
    assert (named["Zélie"].sl, named["Élise-Aimée"].sl) == (6, 7)
    assert settings.game.name == "Zélie = Élise."


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("every =", "evry =", "every"),
        ("[schedule]", "[shedule]", "schedule"),
        ('"UTC"', '"Europe/Pariss"', "Europe/Paris"),
        ('"1 month"', '"monthly"', "a number and"),
        ('"1 month"', '"6 days"', "a day to announce"),
        ('"5 days"', '"12 hours"', "no ballot could reach"),
        ('"required"', '"sometimes"', '"required", "none"'),
        ('"1630-01"', '"1630-13"', "1625-04"),
        ("2021-01-25", "1630-01-25", "a real date"),
        ("gm@example.org", "orders@example.org", "the game's own address"),
        ("gm@example.org", "the GM", "one bare address"),
        ('name = "The Test Gazette"', "", "game.name is missing"),
        ('"The Test Gazette"', "The Test Gazette", "line 2"),
        ('"The Test Gazette"', "Émile", "line 2"),
        ("hit_min", "hit_minn", "hit_min"),
        ("[inbox]", '[inbox]\nhost = "imap.example.org"', 'kind = "imap"'),
        ("[inbox]", IMAP, "exactly one of"),
        ("[inbox]", f'{IMAP}password_env = "P"\nsecurity = "none"', "loopback"),
    ],
)
def test_a_bad_setting_is_named_with_its_remedy(tmp_path, old, new, told):
    with pytest.raises(PbmError, match=r"game\.toml") as refusal:
        read(tmp_path, CLEAN.replace(old, new))
    assert told in str(refusal.value)
