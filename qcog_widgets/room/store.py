"""Every class's answers, in one SQLite file. docs/formats.md describes it."""

import hashlib
import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

from qcog_widgets.room.ballot import Answer, Ballot

FILE, VERSION = "votes.sqlite", 1
MOST_PEOPLE = 5000
STORAGE_ERRORS = (sqlite3.Error, OSError)
_TABLES = [
    "classes (id TEXT PRIMARY KEY, number INTEGER NOT NULL, name TEXT NOT NULL,"
    " started TEXT NOT NULL)",
    "ballots (id TEXT PRIMARY KEY, wording TEXT NOT NULL)",
    # Without row ids, the table does not even keep the order in which people answered.
    "answers (ballot TEXT NOT NULL REFERENCES ballots,"
    " class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, person TEXT NOT NULL,"
    " condition INTEGER NOT NULL, choices TEXT, PRIMARY KEY (ballot, class, person)) WITHOUT ROWID",
]
_SEAT = "ballot = ? AND class = ? AND person = ?"
_GIVEN = "ballot = ? AND class = coalesce(?, class) AND choices NOT NULL"


class Store:
    """Change it only inside `transaction`, which has reached the disk by the time that it ends."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._db = sqlite3.connect(folder / FILE, isolation_level=None, timeout=1)
        # No write-ahead log: a copy of the one file is then whole, however the server stopped.
        self._db.execute("PRAGMA journal_mode = DELETE")
        for setting in ("synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON"):
            self._db.execute(f"PRAGMA {setting}")
        with self.transaction():
            [(version,)] = self._db.execute("PRAGMA user_version")
            if version > VERSION:
                raise sqlite3.DatabaseError(f"a later release wrote {FILE}; upgrade qcog-widgets")
            if not version:
                # A file restored from SQLite's `.dump` has its tables, but has lost its version.
                for table in _TABLES:
                    self._db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                self._db.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def current_class(self) -> tuple[str, str]:
        """The id and name of the newest class, which is the one that answers."""
        newest = "SELECT id, name FROM classes ORDER BY number DESC"
        return self._db.execute(newest).fetchone() or self.start_class("")

    def start_class(self, name: str) -> tuple[str, str]:
        today, class_id = date.today(), secrets.token_hex(8)
        wanted = name = name or f"Class of {today.day} {today:%B %Y}"
        # Exports tell classes apart by name.
        taken, copy = {name for (name,) in self._db.execute("SELECT name FROM classes")}, 1
        while name in taken:
            name = f"{wanted} ({(copy := copy + 1)})"
        self._db.execute(
            "INSERT INTO classes SELECT ?, coalesce(max(number), 0) + 1, ?, ? FROM classes",
            (class_id, name, today.isoformat()),
        )
        return class_id, name

    def delete_class(self, class_id: str) -> None:
        self._db.execute("DELETE FROM classes WHERE id = ?", (class_id,))

    def classes(self) -> list[dict[str, Any]]:
        """The newest first."""
        found = self._db.execute(
            "SELECT id, name, started, count(DISTINCT person), count(choices) FROM classes"
            " LEFT JOIN answers ON class = id AND choices NOT NULL GROUP BY id ORDER BY number DESC"
        )
        fields = ("id", "name", "started", "people", "answers")
        return [dict(zip(fields, row, strict=True)) for row in found]

    def seat(self, ballot: Ballot, class_id: str, phone: str) -> tuple[int, bool] | None:
        """A phone's condition and whether it has answered, or None if the vote is full.

        A newcomer goes to one of the smallest groups, at random.
        """
        seat = _seat(ballot.id, class_id, phone)
        found = f"SELECT condition, choices NOT NULL FROM answers WHERE {_SEAT}"
        if known := self._db.execute(found, seat).fetchone():
            return known[0], bool(known[1])
        groups = range(len(ballot.conditions))
        sizes = self._db.execute(
            f"SELECT {', '.join(f'total(condition = {group})' for group in groups)}"
            " FROM answers WHERE ballot = ? AND class = ?",
            seat[:2],
        ).fetchone()
        if sum(sizes) >= MOST_PEOPLE:
            return None
        if not any(sizes):
            wording = (ballot.id, ballot.to_json())
            self._db.execute("INSERT OR IGNORE INTO ballots VALUES (?, ?)", wording)
        condition = secrets.choice([group for group in groups if sizes[group] == min(sizes)])
        self._db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, NULL)", (*seat, condition))
        return condition, False

    def record(self, ballot: Ballot, class_id: str, phone: str, choices: list[int]) -> None:
        """A phone's first answer stands."""
        self._db.execute(
            f"UPDATE answers SET choices = ? WHERE {_SEAT} AND choices IS NULL",
            (json.dumps(choices), *_seat(ballot.id, class_id, phone)),
        )

    def has_answered(self, ballot_id: str, class_id: str, phone: str) -> bool:
        found = f"SELECT 1 FROM answers WHERE {_SEAT} AND choices NOT NULL"
        return bool(self._db.execute(found, _seat(ballot_id, class_id, phone)).fetchone())

    def count(self, ballot: Ballot, class_id: str) -> int:
        found = "SELECT count(choices) FROM answers WHERE ballot = ? AND class = ?"
        return self._db.execute(found, (ballot.id, class_id)).fetchone()[0]

    def answers(self, ballot: Ballot, class_id: str | None) -> Counter[Answer]:
        """How many gave each answer, in one class or (with None) in all."""
        found = self._db.execute(
            f"SELECT condition, choices, count(*) FROM answers WHERE {_GIVEN} GROUP BY 1, 2",
            (ballot.id, class_id),
        )
        return Counter({(group, tuple(json.loads(said))): n for group, said, n in found})

    def people(self, ballot: Ballot, class_id: str | None) -> list[tuple[str, str, Answer]]:
        """The class's name, the person and the answer, for everyone who answered."""
        found = self._db.execute(
            "SELECT name, person, condition, choices FROM answers JOIN classes ON class = id"
            f" WHERE {_GIVEN} ORDER BY number, person",
            (ballot.id, class_id),
        )
        return [(name, who, (group, tuple(json.loads(said)))) for name, who, group, said in found]

    def ballots(self) -> list[Ballot]:
        found = self._db.execute("SELECT wording FROM ballots ORDER BY rowid")
        return [Ballot.from_json(wording) for (wording,) in found]


def _seat(ballot_id: str, class_id: str, phone: str) -> tuple[str, str, str]:
    # Hashed with the class, so that nobody can be followed from one class to another.
    return ballot_id, class_id, hashlib.sha256(f"{class_id} {phone}".encode()).hexdigest()[:16]
