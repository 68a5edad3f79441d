"""Which field a column's header means."""

import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches

from combatlog.engine.names import slug
from combatlog.readers.shapes import TEXT, WHOLE, Shape, squashed

Field = tuple[str, ...]  # Such as ("armor", "head", "physical").

OWN_FIELDS = {"creatures": {"id": TEXT, "count": WHOLE, "x": WHOLE, "y": WHOLE}, "weapons": {"id": TEXT}}
ALIASES = {
    "creatures": {
        "character": "name", "character name": "name", "creature": "name", "team": "side", "faction": "side",
        "owner": "player", "player name": "player", "qty": "count", "quantity": "count", "init": "initiative",
        "position": "at", "pos": "at", "tile": "at", "weapon": "weapons",
    },
    "weapons": {"weapon": "name", "weapon name": "name", "dmg": "damage"},
}  # fmt: skip
# Common on people's sheets, and no misspelling of anything, however near they look.
IDLE = ("notes", "note", "description", "race", "rank", "size", "pace", "level", "type", "weight", "cost", "age", "xp")
NEAR = 0.8
_ASIDE = re.compile(r"\((?:%|m|s|tiles|inches|\"|optional|y/n|yes/no|mod|modifier)\)")


class Columns:
    def __init__(self, section: str, sheet: Shape, aliases: Mapping[str, str], skills: Collection[str] = ()) -> None:
        self.shape = sheet.plus(**OWN_FIELDS[section])
        fields = {" ".join(field): field for field in _fields(self.shape)}
        others = {name: tuple(field.split(".")) for name, field in (ALIASES[section] | dict(aliases)).items()}
        self._named = {skill: ("skills", skill) for skill in skills} | others | fields
        self._known = {squashed(name): field for name, field in self._named.items()}

    def field(self, header: str) -> Field | None:
        if len(header) > 100:
            return None
        header = _ASIDE.sub("", header.lower())
        word = squashed(header)
        if found := self._known.get(word) or self._known.get(word.removesuffix("mod")):
            return found
        if (found := self._known.get(word.rstrip("0123456789"))) and self.shape.at(found).kind == "list":
            return found  # Weapon 1, Weapon 2.
        table, key = [*re.split(r"[\s:._-]+", header.strip(), maxsplit=1), ""][:2]
        for name in (slug(table), slug(table) + "s"):  # Skill: Big Guns.
            if name in self.shape.fields and self.shape.fields[name].kind == "table" and squashed(key):
                return name, slug(key)
        return None

    def fit(self, cells: list[str]) -> int:
        """How many fields a row would give as the header."""
        found = {self.field(cell) for cell in cells if cell} - {None}
        return len(found) if len(found) > 1 else 0

    def misspelt(self, header: str) -> tuple[str, Field] | None:
        """The header that this one was probably meant to be."""
        names = {squashed(name): name for name in self._named}
        word = squashed(header[:100])
        near = [] if word in IDLE else get_close_matches(word, names, 1, NEAR) or _shuffled(word, names)
        return (names[near[0]].replace("_", " "), self._known[near[0]]) if near else None


def _shuffled(word: str, names: Collection[str]) -> list[str]:
    """Two swapped letters are too much of a short word for the usual measure."""
    return [name for name in names if sorted(name) == sorted(word)]


def _fields(shape: Shape) -> Iterator[Field]:
    for name, inner in shape.fields.items():
        yield (name,)
        yield from ((name, *rest) for rest in _fields(inner))
