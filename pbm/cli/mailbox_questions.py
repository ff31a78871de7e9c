"""What `init` asks about the game's mailbox, at first and when a sign-in has failed.

No server's name is ever guessed, since the password would be sent to whoever holds that name.
"""

import ssl
from pathlib import Path

import click

from pbm.cli.console import say
from pbm.cli.questions import ask, read_address
from pbm.mail.endpoints import Server
from pbm.office.upkeep.answers import (
    Box,
    Mailbox,
    Provider,
    keep_password,
    providers,
    revise_mailbox,
    sign_in,
)
from pbm.render.wording import wrap
from pbm.settings import Settings, is_loopback

_ANOTHER = "another"
_PROTOCOLS = {"inbox": "IMAP", "outbox": "SMTP"}
_USUAL_SECURITY = {993: "tls", 465: "tls", 25: "starttls", 143: "starttls", 587: "starttls"}


def ask_game_address(gm: str, last: str = "") -> str:
    def read(text: str) -> str:
        address = read_address(text) if text.strip() else last
        if address.lower() == gm.lower():
            raise click.UsageError("That is yours. The game needs a mailbox of its own.")
        return address

    aside = "" if last else " (or nothing, to rehearse with no mail)"
    return ask(f"The game's own mail address{aside}", read, last)


def ask_mailbox(address: str) -> Mailbox:
    known = providers()
    name = next((name for name, one in known.items() if _domain(address) in one.domains), None)
    choice = click.Choice([*known, _ANOTHER], case_sensitive=False)
    name = name or click.prompt("Who keeps that mailbox", type=choice, default=_ANOTHER)
    if provider := known.get(name):
        say(wrap(provider.secret))
        user = address
    else:
        provider = Provider(_ask_server("IMAP", 993), _ask_server("SMTP", 465))
        user = ask("The name that signs in", _filled, address)
    if provider.token:
        secret = click.prompt("The command that prints a token")
    else:
        secret = click.prompt("Its password (kept in the game's folder)", hide_input=True)
    return Mailbox(provider, user, secret)


def ask_mailbox_again(folder: Path, settings: Settings, *, untrusted: set[str]) -> None:
    """Asks with the present settings as the defaults, and writes the answers to game.toml.

    `untrusted` names the ends, "inbox" or "outbox", whose certificates were refused.
    """
    last = settings.game.address
    address = ask_game_address(settings.game.gm, last)
    if _domain(address) != _domain(last):
        mailbox = ask_mailbox(address)
        login = sign_in(folder, mailbox)
        changes = {
            "inbox": {"kind": "imap", **mailbox.provider.inbox, **login},
            "outbox": {"kind": "smtp", **mailbox.provider.outbox, **login},
        }
        revise_mailbox(folder, address, changes)
        return
    ends = {"inbox": settings.inbox, "outbox": settings.outbox}
    servers = {end: box for end, box in ends.items() if isinstance(box, Server)}
    changes, authority = {}, ""
    for end, server in servers.items():
        changes[end] = _ask_server(_PROTOCOLS[end], server.port, server)
        if end in untrusted and (authority := _ask_authority(str(server.ca_file or authority))):
            changes[end]["ca_file"] = authority
    if signing_in := [end for end, server in servers.items() if server.user]:
        login = _ask_login_again(folder, servers[signing_in[0]], last, address)
        for end in signing_in:
            changes[end] |= login
    revise_mailbox(folder, address, changes)


def _ask_login_again(folder: Path, server: Server, last_address: str, address: str) -> Box:
    """Only the settings that he changes, since he may have given each end its own."""
    login: Box = {}
    usual = address if server.user == last_address else server.user
    if (user := ask("The name that signs in", _filled, usual)) != server.user:
        login["user"] = user
    if server.token_command:
        command = ask("The command that prints a token", _filled, server.token_command)
        if command != server.token_command:
            login["token_command"] = command
    elif password := click.prompt(
        "Its password (or nothing, to leave it as it is)", "", hide_input=True, show_default=False
    ):
        login["password_file"] = keep_password(folder, password)
    return login


def _ask_server(protocol: str, usual_port: int, last: Server | None = None) -> Box:
    host = ask(f"Its {protocol} server", _filled, last.host if last else None)
    port = click.prompt(f"Its {protocol} port", usual_port, type=click.IntRange(1, 65535))
    choices = ["tls", "starttls", "none"] if is_loopback(host) else ["tls", "starttls"]
    security = _USUAL_SECURITY.get(port, "tls")
    if last and port == last.port and last.security in choices:
        security = last.security
    if port not in _USUAL_SECURITY:
        security = click.prompt("Its security", security, type=click.Choice(choices))
    return {"host": host, "port": port, "security": security}


def _ask_authority(last: str) -> str:
    def read(text: str) -> str:
        if not text.strip():
            return ""
        file = Path(text.strip().strip("\"'")).expanduser().absolute()
        try:
            ssl.create_default_context(cafile=file)
        except OSError:
            raise click.UsageError(
                f"No certificate can be read from {file}. Name a PEM file."
            ) from None
        return str(file)

    return ask("If its certificate is private, the PEM file of its authority", read, last)


def _filled(text: str) -> str:
    if not text.strip():
        raise click.UsageError("This needs an answer.")
    return text.strip()


def _domain(address: str) -> str:
    return address.lower().rpartition("@")[2]
