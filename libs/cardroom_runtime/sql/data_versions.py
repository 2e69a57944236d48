"""Tells whether anybody has committed to a SQLite file, quickly enough for the event loop."""

import sqlite3
from pathlib import Path


class DataVersions:
    def __init__(self, path: Path) -> None:
        self._uri = f"{path.absolute().as_uri()}?mode=rw"  # it must not make a missing file
        self._connection: sqlite3.Connection | None = None

    def current(self) -> int | None:
        """A number that changes with each commit, or None if it can't be had without waiting."""
        try:
            self._connection = self._connection or sqlite3.connect(
                self._uri, timeout=0, check_same_thread=False, uri=True
            )
            version: int = self._connection.execute("PRAGMA data_version").fetchone()[0]
        except sqlite3.Error:
            return None
        return version

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
