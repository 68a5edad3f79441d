"""A creature or a cover object at a glance, in words that any screen can lay out."""

import string
from itertools import chain, product
from typing import Any, NamedTuple

from combatlog.events import registry
from combatlog.events.records import Weapon
from combatlog.projections.state import AnyState

Offer = dict[str, Any]  # Plain data, for a screen to turn into a button.


class Card(NamedTuple):
    figures: dict[str, str]  # By heading, such as HP. One that doesn't apply is empty.
    notes: tuple[str, ...]
    down: bool = False
    out: bool = False
    alight: bool = False
    budget: str = ""  # What it has left to spend this turn, such as "7 AP".
    health: float = 1.0  # From 1, unhurt, down to 0.


def card(state: AnyState, id: str) -> Card:
    own = registry.part("projections", state.ruleset, "cards")
    found: Card = own.creature_card(state.creatures[id]) if id in state.creatures else own.cover_card(state.cover[id])
    return found


def details(state: AnyState, id: str) -> list[tuple[str, str]]:
    """The rest of a creature's sheet, as headings and text."""
    found: list[tuple[str, str]] = registry.part("projections", state.ruleset, "cards").details(state, id)
    return found


def arms(state: AnyState, id: str) -> list[Offer]:
    """A creature's weapons, each with the fields of `attack` that can aim it, and its optional ones."""
    return list(registry.part("projections", state.ruleset, "cards").arms(state, id))


def deeds(state: AnyState, id: str) -> list[Offer]:
    """What else a creature might do now, each as a label and a command, whole but for a move's tile."""
    return list(registry.part("projections", state.ruleset, "cards").deeds(state, id))


def arm(weapon: Weapon, aim: list[str], text: str, options: dict[str, Any]) -> Offer:
    return {"id": weapon.id, "name": weapon.name, "aim": aim, "text": text, "options": options}


def offer(label: str, do: str, by: str, **fields: str) -> Offer:
    return {"label": label, "command": {"do": do, "by": by, **fields}}


def labels(state: AnyState) -> dict[str, str]:
    """Two characters for each creature: `Ve` for vera, `R1` for raider1."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for creature in sorted(state.creatures.values(), key=lambda creature: creature.listed):
        letters = [each for each in creature.id.lower() if each.isascii() and each.isalnum()] or ["c"]
        first, numbered = letters[0].upper(), letters[-1].isdigit() and len(letters) > 1
        natural = (first + second for second in [*letters[-1:] * numbered, *letters[1:], *string.ascii_lowercase])
        spare = map("".join, product(string.ascii_letters, repeat=2))
        found[creature.id] = next((label for label in chain(natural, spare) if label not in taken), "??")
        taken.add(found[creature.id])
    return found
