"""Writing to a terminal. All text passes through `safe`, so that a name can't move the cursor or recolour it."""

import json
import os
import shlex
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import click

from combatlog.api import to_data

STYLES: dict[str, dict[str, Any]] = {
    "lead": {"bold": True},
    "harm": {"fg": "red"},
    "fire": {"fg": "yellow"},
    "quiet": {"dim": True},
    "ruling": {"fg": "magenta"},
    "turn": {"fg": "cyan", "bold": True},
    "caught": {"fg": "magenta", "reverse": True},
    "scorched": {"fg": "black", "bg": "yellow"},
}
JOINER = "\u200d"  # Not printable, but emoji are made with it.


def safe(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each == JOINER else ascii(each)[1:-1] for each in text)


def styled(text: str, tone: str = "plain") -> str:
    return click.style(safe(text), **STYLES[tone]) if tone in STYLES else safe(text)


def columns() -> int:
    return shutil.get_terminal_size((120, 40)).columns


def rows() -> int:
    return shutil.get_terminal_size((120, 40)).lines if sys.stdout.isatty() else 100


def goes_on() -> bool:
    """Wait for a key, if anyone is there to press one."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    click.echo(styled("(any key for the next; q stops)", "quiet"))
    try:
        return click.getchar().lower() not in ("q", "\x1b")
    except (KeyboardInterrupt, EOFError):
        return False


def say(text: str = "", tone: str = "plain", *, prefix: str = "", hang: int = 2) -> None:
    """One paragraph, wrapped between words."""
    indent = " " * (len(prefix) + hang)
    wrapped = textwrap.wrap(
        safe(text), max(40, columns() - 1), initial_indent=prefix, subsequent_indent=indent, break_on_hyphens=False,
        break_long_words=False,
    )  # fmt: skip
    for line in wrapped or [""]:
        click.echo(styled(line, tone))


def complain(message: str, prefix: str = "") -> None:
    for line in message.split("\n"):
        text = safe(prefix + line)
        for part in textwrap.wrap(text, columns() - 1, subsequent_indent="  ") if sys.stderr.isatty() else [text]:
            click.echo(styled(part, "harm"), err=True)


def width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def table(lines: Sequence[tuple[Sequence[str], str]]) -> None:
    """Rows of cells, each row with a tone. The last column wraps."""
    cells = [[safe(cell) for cell in row] for row, _ in lines]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    room = max(20, columns() - sum(widths[:-1]) - 2 * len(widths))
    for row, (_, tone) in zip(cells, lines, strict=True):
        start = "".join(cell + " " * (size - width(cell) + 2) for cell, size in zip(row[:-1], widths, strict=False))
        for part in textwrap.wrap(row[-1], room) or [""]:
            click.echo(styled((start + part).rstrip(), tone))
            start = " " * width(start)


def as_json(result: object) -> str:
    return json.dumps(to_data(result))  # All ASCII, so safe in any terminal and any code page.


def json_list(results: Iterable[object]) -> None:
    """One JSON array, streamed with an item to a line."""
    opener = "["
    for result in results:
        click.echo(opener + as_json(result))
        opener = ","
    click.echo("[]" if opener == "[" else "]")


def program() -> str:
    """How to run us again. After `make demo` we are in a virtual environment that is not on the PATH."""
    if shutil.which("combatlog") or os.path.basename(sys.argv[0]) != "combatlog":
        return "combatlog"
    return argument(sys.argv[0])


def argument(path: str) -> str:
    """A path as the user would type it in a shell."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(path)
