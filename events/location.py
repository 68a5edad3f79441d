"""Where a log is kept, and so which store opens it."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from combatlog.events.errors import Refused
from combatlog.events.sqlite import SqliteStore
from combatlog.events.store import Store

Location = str | os.PathLike[str]


def open_store(log: Location) -> Store:
    return SqliteStore.open(as_path(log))


def building(log: Location) -> AbstractContextManager[Store]:
    """A new log, which appears only if the block succeeds."""
    return SqliteStore.building(as_path(log))


def shown(log: Location) -> str:
    """A log's place, as it may stand in a message."""
    return str(log)


def as_path(location: object) -> Path:
    if not isinstance(location, str | os.PathLike) or "\0" in str(location) or not str(location):
        raise Refused(f"{location!r:.60} is not a file's path")
    return Path(location)
