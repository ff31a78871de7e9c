"""Playing the sample game by the real road: letters in a Maildir, cron's runs, the GM's word."""

import shutil
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from os import utime
from pathlib import Path
from string import Template

from msgspec import Struct

from pbm.common.errors import PbmError
from pbm.common.files import write_file
from pbm.common.schedule import DAY
from pbm.common.tomlfile import convert, read_toml
from pbm.office.game import Game
from pbm.office.gm.editing import write_editorial
from pbm.office.month.publishing import approve
from pbm.office.run import run
from pbm.office.upkeep.founding import found

_HERE = Path(__file__).parent
_MARK = ".demo"  # Only a folder with this in it is ever replaced.
_MONTH, _HOUR = 28 * DAY, timedelta(hours=1)


class _Month(Struct, frozen=True):
    early: dict[str, str]
    late: dict[str, str] = {}
    editorial: str = ""


class _Player(Struct, frozen=True):
    address: str
    password: str


def play(folder: Path) -> list[str]:
    """Returns the months published. The last was a few days ago, so the game can be played on."""
    script = convert(read_toml(_HERE / "letters.toml")["month"], tuple[_Month, ...])
    began = datetime.now(UTC) - len(script) * _MONTH - 3 * DAY
    _clear(folder)
    settings = Template((_HERE / "game.toml").read_text(encoding="utf-8"))
    deadline = f"{began + _MONTH:%Y-%m-%d}T18:00:00"
    write_file(folder / "game.toml", settings.substitute(deadline=deadline))
    found(folder, _HERE / "friends.csv", began)
    players = _players(folder)
    _run(folder, began)
    return [_play_month(folder, players, month) for month in script]


def _players(folder: Path) -> dict[str, _Player]:
    """A password can be read only until its welcome is sent."""
    with Game(folder) as game:
        return {
            man.id: _Player(man.emails[0], account.unsent or "")
            for man in game.world.living
            if (account := game.store.accounts.get(man.id))
        }


def _clear(folder: Path) -> None:
    if (folder / _MARK).exists():
        for path in folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    elif folder.exists() and any(folder.iterdir()):
        raise PbmError(f"{folder} is not empty. Name a new folder for the demo.")
    write_file(folder / _MARK, "")


def _play_month(folder: Path, players: dict[str, _Player], script: _Month) -> str:
    with Game(folder) as game:
        month = game.month
        write_editorial(game, script.editorial)
    _post(folder, players, script.early, month.announcements - 10 * DAY)
    _run(folder, month.announcements + _HOUR)
    _post(folder, players, script.late, month.announcements + DAY)
    _run(folder, month.deadline + _HOUR)
    with Game(folder, month.deadline + 2 * _HOUR) as game:
        approve(game)
        run(game)
    return month.month


def _post(
    folder: Path, players: dict[str, _Player], letters: dict[str, str], time: datetime
) -> None:
    for who, text in letters.items():
        time += _HOUR
        letter = EmailMessage()
        letter["From"], letter["To"] = players[who].address, "orders@example.org"
        letter["Subject"], letter["Date"] = "My orders", format_datetime(time)
        letter["Message-ID"] = make_msgid(domain="example.org")
        letter.set_content(f"Password: {players[who].password}\n{text}\n")
        path = folder / "mail" / "inbox" / "new" / f"{time:%Y%m%d%H%M}.{who}"
        path.write_bytes(letter.as_bytes())
        utime(path, (time.timestamp(), time.timestamp()))
    _run(folder, time + _HOUR)


def _run(folder: Path, time: datetime) -> None:
    with Game(folder, time) as game:
        run(game)
