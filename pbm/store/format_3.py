"""From format 2 to format 3: new columns and tables, and a new reason for holding a letter."""

from sqlite_utils import Database

_NEW_COLUMNS: dict[str, list[str]] = {
    "outbox": ["bounced TEXT", "cause TEXT"],
    "game": [
        "junk_bookmark TEXT DEFAULT ''",
        "junk_senders TEXT DEFAULT ''",
        "junk_failing_since TEXT",
        "junk_failure_told INTEGER DEFAULT 0",
        "outage_seen TEXT",
        "outage_seconds INTEGER DEFAULT 0",
        "site_settings TEXT DEFAULT ''",
        "site_world TEXT DEFAULT ''",
        "upload_tried TEXT DEFAULT ''",
        "upload_fault TEXT DEFAULT ''",
        "upload_hung TEXT",
        "ended INTEGER DEFAULT 0",
        "last_month_told TEXT",
    ],
    "letters": ["in_junk INTEGER DEFAULT 0", "newcomer TEXT"],
    "alerts": ["letters TEXT DEFAULT ''"],
    "offers": ["answer INTEGER"],
}


def upgrade(db: Database) -> None:
    for table, columns in _NEW_COLUMNS.items():
        for column in columns:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
    db.execute(
        "UPDATE letters SET why = 'may_be_automatic' "
        "WHERE why = 'unreadable' AND detail LIKE 'It may be automatic mail%'"
    )
    guess = {"id": int, "mailbox": str, "arrived": str}
    db.create_table("junk_guesses", guess, pk="id").create_index(["mailbox", "arrived"])
    posting = {"batch": str, "writer": str, "reader": str, "arrived": str, "outcome": str}
    db.create_table("postings", posting, pk="batch").create_index(["writer", "arrived"])
    db.create_table("ignore_lists", {"who": str, "arrived": str, "men": str}, pk="who")
