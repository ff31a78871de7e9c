"""The format of game.db. A released migration is never changed: add another below it."""

from sqlite_utils import Database, Migrations

FORMAT = 3  # How many migrations there are. Kept in the file as PRAGMA user_version.

migrations = Migrations("pbm")


@migrations()
def format_1(db: Database) -> None:
    """Creates the tables of format 1.

    Times are ISO 8601 in UTC. Each `bytes` column but `raw` is JSON, compressed with zlib.
    """

    def table(name: str, pk: str | tuple[str, ...], /, *indexes: str, **columns: type) -> None:
        created = db.create_table(name, dict(columns), pk=pk)
        for index in indexes:
            created.create_index(index.lstrip("!").split(), unique=index.startswith("!"))

    table(
        "game", "id", id=int, secret=str, began=str, bookmark=str, read_to=str, last_run=str,
        paused=str, challenges=int, mail_held=int, outage_since=str, outage_told=str, site_due=int,
    )  # fmt: skip
    table(
        "months", "month", month=str, number=int, state=str, announcements=str, deadline=str,
        revision=int, balloted=int, reminded=int, editorial=str, corrections=int, moves=int,
        drafts=int,
    )  # fmt: skip
    table(
        "drafts", "month", month=str, number=int, made=str, revision=int, rule_changes=str,
        approved=int, answered=int, reminders=int,
    )  # fmt: skip
    table("documents", ("month", "name"), month=str, name=str, content=bytes)
    table(
        "letters", "id", "!digest", "!number", "state", "month", "mailbox arrived", id=int,
        digest=str, arrived=str, cut=int, number=int, state=str, sender=str, mailbox=str,
        subject=str, who=str, month=str, why=str, detail=str, tries=int, first_try=str,
    )  # fmt: skip
    table("raw_letters", "id", id=int, raw=bytes)
    table("seen", "key", key=str)
    table(
        "entries", "id", "month", "letter", id=int, month=str, letter=int, who=str, arrived=str,
        content=str,
    )  # fmt: skip
    table(
        "announcements", "id", "month", id=int, month=str, batch=str, challenger=str,
        challenged=str, number=int, sword=str, terms=str,
    )  # fmt: skip
    table(
        "outbox", "id", "!message_id", "state", "batch", "mailbox queued", "sent", id=int,
        message_id=str, kind=str, batch=str, recipient=str, mailbox=str, month=str, queued=str,
        is_answer=int, state=str, begun=int, attempts=int, next_try=str, sent=str, reason=str,
    )  # fmt: skip
    table("raw_mail", "id", id=int, raw=bytes)
    table("vouchers", ("message_id", "who"), "who", message_id=str, who=str)
    table(
        "accounts", "who", who=str, address=str, salt=str, digest=str, length=int, unsent=str,
        muted=int,
    )  # fmt: skip
    table(
        "rulings", "number", "month", number=int, month=str, made=str, text=str, why=str,
        content=str, undone=str,
    )  # fmt: skip
    table("rewrites", ("month", "key"), month=str, key=str, headline=str, text=str)
    table("imports", "id", "month", id=int, month=str, patches=str)
    table("alerts", "id", "told", id=int, made=str, text=str, told=str)
    table("spars", "id", "who arrived", id=int, who=str, arrived=str)
    db.execute("PRAGMA user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    from pbm.store.format_2 import upgrade  # Late: it is needed once in a game's life.

    upgrade(db)
    db.execute("PRAGMA user_version = 2")


@migrations()
def format_3(db: Database) -> None:
    from pbm.store.format_3 import upgrade

    upgrade(db)
    db.execute("PRAGMA user_version = 3")


def migrate(db: Database) -> None:
    db.execute("PRAGMA auto_vacuum = FULL")  # So the file shrinks when a photograph is let go.
    migrations.apply(db)
    if not db.execute("PRAGMA auto_vacuum").fetchone()[0]:  # An older file must be rebuilt for it.
        db.execute("VACUUM")
