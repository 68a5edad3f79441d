"""Opening a log, or an export of one, for a verb that writes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from combatlog import api
from combatlog.fight import Fight


@contextmanager
def reading(log: str) -> Iterator[Fight]:
    if not _is_export(log):
        with api.open(log) as fight:
            yield fight
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder, api.import_log(Path(folder, "log"), log) as fight:
        yield fight


def _is_export(log: str) -> bool:
    try:
        with open(log, "rb") as file:
            return b'{"format":' in file.read(32).replace(b"\0", b"")  # In UTF-16, or after a byte order mark.
    except (OSError, ValueError):
        return False
