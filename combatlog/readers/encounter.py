"""An encounter file, in TOML or JSON, as a mapping."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from combatlog.events.errors import Refused
from combatlog.readers.text import read_text


def read_encounter(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        return read_json(text, str(path))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise Refused(f"{path} is not valid TOML: {error}{_line_of(error, text)}") from None
    except RecursionError:
        raise Refused(f"{path} is nested too deeply") from None


def _line_of(error: ValueError, text: str) -> str:
    found = re.search(r"at line (\d+)", str(error))
    return f": {text.split(chr(10))[int(found[1]) - 1].strip()[:120]}" if found else ""


def read_json(text: str, name: str) -> dict[str, Any]:
    try:
        data = json.loads(text, object_pairs_hook=_no_repeats)
    except ValueError as error:
        raise Refused(f"{name} is not valid JSON: {error}") from None
    except RecursionError:
        raise Refused(f"{name} is nested too deeply") from None
    if not isinstance(data, dict):
        raise Refused(f"{name} should be one JSON object, in braces")
    return data


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two raiders with one id, and lose the other in silence."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {key!r} is given twice")
        table[key] = value
    return table
