"""From format 2 to format 3. It only adds to the database, and changes nothing that is stored."""

from sqlite_utils import Database

_NEW_COLUMNS: dict[str, list[str]] = {
    "outbox": ["bounced TEXT", "cause TEXT"],
    "game": [
        "junk_bookmark TEXT DEFAULT ''",
        "junk_senders TEXT DEFAULT ''",
        "junk_failing_since TEXT",
        "junk_failure_told INTEGER DEFAULT 0",
    ],
    "letters": ["in_junk INTEGER DEFAULT 0", "newcomer TEXT"],
    "offers": ["answer INTEGER"],
}


def upgrade(db: Database) -> None:
    for table, columns in _NEW_COLUMNS.items():
        for column in columns:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    guess = {"id": int, "mailbox": str, "arrived": str}
    db.create_table("junk_guesses", guess, pk="id").create_index(["mailbox", "arrived"])
