"""From a game master's files to an encounter that stands alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from combatlog.events.location import Location, as_path
from combatlog.readers.encounter import read_encounter


@dataclass(frozen=True)
class Prepared:
    setup: Mapping[str, Any]
    source: str = ""
    picture: bytes | None = None  # PNG, WebP or JPEG. It covers the whole board.

    def located(self, problem: str) -> str:
        """A refusal of the setup, with the file that it came from."""
        return f"{self.source}: {problem}" if self.source else problem


def prepare(encounter: Location | Mapping[str, Any]) -> Prepared:
    if isinstance(encounter, Mapping):
        return Prepared(encounter)
    return Prepared(read_encounter(as_path(encounter)), str(as_path(encounter)))
