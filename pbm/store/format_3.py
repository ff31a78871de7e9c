"""From format 2 to format 3. It only adds to the database, and changes nothing that is stored."""

from sqlite_utils import Database

_NEW_COLUMNS: dict[str, list[str]] = {}


def upgrade(db: Database) -> None:
    for table, columns in _NEW_COLUMNS.items():
        for column in columns:
            db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
