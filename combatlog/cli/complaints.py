"""What the server and the client log, on the terminal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from combatlog.cli import screen


class _Complaints(logging.Handler):
    """A repeat is left out, or a database that is down would fill the screen."""

    last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if (text := self.format(record)) != self.last:
            self.last = text
            screen.complain(text, "combatlog: ")


@contextmanager
def complaining(logger: logging.Logger, level: int) -> Iterator[None]:
    logger.addHandler(handler := _Complaints(level))
    logger.setLevel(level)
    try:
        yield
    finally:
        logger.removeHandler(handler)
