"""A game as its users meet it: through the commands and the mail, on a clock that a test sets."""

import email
import email.policy
import itertools
import json
import os
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import format_datetime, make_msgid, parseaddr
from functools import cached_property

from click.testing import CliRunner

from pbm.cli.main import pbm
from pbm.office.game import Game
from pbm.office.order_book import order_book_of

ORDERS, GM = "orders@example.org", "gm@example.org"
ROSTER = """\
id,name,email,password,sl,regiment,rank,strength,constitution,expertise,crowns
AV,Anatole Verdier,av@example.org,secret-of-av,5,KM,Captain,12,12,12,200
BM,Basile Morand,bm@example.org,secret-of-bm,5,DG,Captain,12,12,12,200
CF,Cyprien Fabre,cf@example.org,secret-of-cf,5,KM,Private,10,10,10,200
DL,Didier Lacombe,dl@example.org,secret-of-dl,5,,,10,10,10,200
ER,Émile Roussel,er@example.org,secret-of-er,5,,,18,18,18,200
FP,Firmin Petit,fp@example.org,secret-of-fp,5,,,3,3,5,200
"""
MEN = ("AV", "BM", "CF", "DL", "ER", "FP")
SETTINGS = """\
[game]
name = "The Test Gazette"
address = "orders@example.org"
gm = "gm@example.org"
first_month = "1630-01"
ladies = ["Agathe"]
seed = "table"
{game}
[schedule]
timezone = "UTC"
first_deadline = 2021-01-25T18:00:00
every = "1 month"
announcements = "5 days"
review = "{review}"
[inbox]
{inbox}
[outbox]
{outbox}
[rules.swords]
hit_min = 1
hit_max = 1
"""
# With sure blows, ER kills FP with the first that he strikes.
FATAL = {
    "ER": "Challenge: FP, week 1, sabre\nDecline: never\nDefault: S",
    "FP": "Decline: never\nSurrender: never",
}
FRIENDLY = {"AV": "Challenge: BM, week 2, rapier\nSurrender: FB", "BM": "Surrender: FB"}
_BEGUN = {}


def day(number, month=1, hour=12):
    """Challenges close on the 20th of each month of 2021, and orders on the 25th, at 18:00."""
    return datetime(2021, 1, 1, hour, tzinfo=UTC).replace(
        year=2021 + (month - 1) // 12, month=(month - 1) % 12 + 1
    ) + timedelta(days=number - 1)


def address(who):
    return who if "@" in who else f"{who.lower()}@example.org"


def command(*words, **options):
    return CliRunner().invoke(pbm, [str(word) for word in words], catch_exceptions=False, **options)


class Sent:
    def __init__(self, raw):
        self._raw, headers = raw, BytesHeaderParser().parsebytes(raw)
        self.kind, self.id = headers["X-PBM-Kind"], headers["Message-ID"].strip()
        self.to = parseaddr(headers["To"])[1]

    @cached_property
    def message(self):
        """Most mails are never opened, and parsing one takes longer than sending it."""
        return email.message_from_bytes(self._raw, policy=email.policy.default)

    @property
    def subject(self):
        return self.message["Subject"]

    @property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def words(self):
        """The text on one line, however it was wrapped."""
        return " ".join(self.text.split())

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()


class Table:
    """`inbox` and `outbox` are running servers. Without them it uses Maildirs."""

    def __init__(self, folder, *, inbox=None, outbox=None, review="required", game="", limits=""):
        self.folder, self.inbox, self.outbox = folder, inbox, outbox
        self.now, self.month, self._numbers, self._read = day(1), 1, itertools.count(1), {}
        folder.mkdir(parents=True)
        (folder / "game.toml").write_text(
            SETTINGS.format(
                game=game,
                review=review,
                inbox=inbox.toml() if inbox else "",
                outbox=(outbox.toml() if outbox else "") + limits,
            )
        )

    def begin(self, roster=ROSTER):
        """Hundreds of tests begin alike, so a game on Maildirs is made once and then copied."""
        file = self.file(roster, "roster.csv")
        bare = not (self.inbox or self.outbox) and len(list(self.folder.iterdir())) == 1
        key = bare and ((self.folder / "game.toml").read_bytes(), roster, self.now)
        if key in _BEGUN:
            shutil.copytree(_BEGUN[key].name, self.folder, dirs_exist_ok=True)
            return self
        self.pbm("init", self.folder, "--roster", file)
        self.run()
        if key:
            _BEGUN[key] = tempfile.TemporaryDirectory()
            shutil.copytree(self.folder, _BEGUN[key].name, dirs_exist_ok=True)
        return self

    def file(self, text, name="file.txt"):
        (self.folder.parent / name).write_text(text, encoding="utf-8")
        return self.folder.parent / name

    def change_settings(self, old, new):
        text = (self.folder / "game.toml").read_text()
        assert old in text
        (self.folder / "game.toml").write_text(text.replace(old, new))

    def arguments(self, *words):
        return [*map(str, ["--game", self.folder, "--now", self.now.isoformat(), *words])]

    def pbm(self, *words, status=0, input=None):
        """What it printed: on standard output if it succeeds, and otherwise on standard error."""
        result = command(*self.arguments(*words), input=input)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    def json(self, *words):
        return json.loads(self.pbm(*words, "--json"))

    def game(self):
        return Game(self.folder, self.now)

    def run(self, at=None, status=0):
        """The mail that this run sent."""
        before = len(self.mails())
        self.now = at or self.now
        self.pbm("run", status=status)
        return self.mails()[before:]

    def write(self, who, text, *, reply=None, password=None, at=None, **headers):
        """A letter with his password, unless it is a reply or `password` is ""."""
        if password is None and reply is None and "@" not in who:
            password = f"secret-of-{who.lower()}"
        letter = EmailMessage(email.policy.default.clone(max_line_length=998))
        letter["From"], letter["To"] = address(who), ORDERS
        letter["Date"] = format_datetime(at or self.now)
        letter["Message-ID"] = make_msgid(domain="example.org")
        if reply:
            thread = f"{reply.message.get('References', '')} {reply.id}".strip()
            headers = {"In_Reply_To": reply.id, "References": thread} | headers
        for name, value in ({"Subject": "Orders"} | headers).items():
            if value is not None:
                letter[name.replace("_", "-")] = value
        letter.set_content(f"Password: {password}\n{text}" if password else text)
        self.deliver(letter.as_bytes(), at)
        return letter

    def deliver(self, raw, at=None):
        self.now += timedelta(seconds=1)
        if self.inbox:
            self.inbox.append(raw, at or self.now)
            return
        path = self.folder / "mail/inbox/new" / f"{self.now.timestamp():.0f}.{next(self._numbers)}"
        path.write_bytes(raw)
        os.utime(path, ((at or self.now).timestamp(),) * 2)

    def ask(self, who, text, **options):
        """Writes, runs, and returns the one answer."""
        letter = self.write(who, text, **options)
        (answer,) = (
            one for one in self.run() if one.message["In-Reply-To"] == letter["Message-ID"]
        )
        return answer

    def mails(self, kind=None, to=None):
        if self.outbox:
            raws = dict(enumerate(mail.raw for mail in self.outbox.mails))
        else:
            paths = (self.folder / "mail/outbox/new").glob("*")
            raws = {path: path for path in sorted(paths, key=lambda one: one.stat().st_mtime_ns)}
        for key, raw in raws.items():
            if key not in self._read:
                self._read[key] = Sent(raw if self.outbox else raw.read_bytes())
        return [
            mail
            for mail in self._read.values()
            if kind in (None, mail.kind) and (to is None or mail.to == address(to))
        ]

    def last(self, kind, to):
        return self.mails(kind, to)[-1]

    def orders(self, who):
        return self.json("orders", who)["orders"]

    def states(self):
        return [one["state"] for one in self.json("letters", "list", "--all")["letters"]]

    def draft(self, early=None, late=None):
        """Plays this month up to its draft. Unless `late` is given, DL upholds each challenge."""
        self.now = max(self.now, day(10, self.month))
        for who, text in (early or {}).items():
            self.write(who, text)
        self.run(day(21, self.month))
        if late is None:
            with self.game() as game:
                votes = [f"Vote: {one.number} for" for one in order_book_of(game).docket.challenges]
            late = {"DL": "\n".join(votes)} if votes else {}
        for who, text in late.items():
            self.write(who, text)
        self.run(day(26, self.month))
        return self.json("results")

    def play(self, early=None, late=None):
        self.draft(early, late)
        self.pbm("approve")
        self.month += 1
        return self.json("results")
