"""Text files as people save them: UTF-8 with or without a BOM, UTF-16 from a PowerShell redirect, Windows-1252."""

import codecs
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from combatlog.events.errors import Corrupt, Refused

LARGEST_FILE = 50_000_000


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise Refused(f"there is no file {path}") from None
    except OSError as error:
        raise Refused(f"can't read {path}: {error.strerror}") from None


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


def read_text(path: Path) -> str:
    with _opened(path) as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise Refused(f"{path} is too large; the limit is {LARGEST_FILE // 1_000_000} MB")
    if data.startswith(b"SQLite format 3"):
        raise Refused(f"{path} is a log or a database, not a text file; the log comes first, then the file")
    for encoding in (_encoding(data), "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refused(f"{path} is not a text file; save it as UTF-8")


def export_lines(source: Path | bytes | Iterable[bytes | str]) -> Iterator[bytes]:
    if isinstance(source, Path):
        with _opened(source) as file:
            yield from utf8_lines(file, str(source))
    elif isinstance(source, bytes):
        yield from utf8_lines(io.BufferedReader(io.BytesIO(source)), "the export")
    else:
        for line in source if isinstance(source, Iterable) else [source]:
            if not isinstance(line, bytes | str):
                raise Refused(f"an export is a path, bytes or lines of text, not {type(line).__name__}")
            yield line.encode(errors="surrogatepass") if isinstance(line, str) else line


def utf8_lines(file: io.BufferedReader, name: str) -> Iterator[bytes]:
    """Stream a file's lines as UTF-8. Bytes that are no text pass through, for the reader to name their line."""
    text = io.TextIOWrapper(file, _encoding(file.peek(4)), errors="surrogateescape")
    try:
        for line in text:
            yield line.encode(errors="surrogateescape")
    except UnicodeError:
        raise Corrupt(f"{name} is cut short, or is not text") from None
    finally:
        if not file.closed:
            text.detach()
