"""A creature or a cover object at a glance, in words that any screen can lay out."""

from typing import NamedTuple

from combatlog.events import registry
from combatlog.projections.state import AnyState


class Card(NamedTuple):
    figures: dict[str, str]  # By heading, such as HP. One that doesn't apply is empty.
    notes: tuple[str, ...]
    down: bool = False
    out: bool = False
    alight: bool = False
    budget: str = ""  # What it has left to spend this turn, such as "7 AP".


def card(state: AnyState, id: str) -> Card:
    own = registry.part("projections", state.ruleset, "cards")
    found: Card = own.creature_card(state.creatures[id]) if id in state.creatures else own.cover_card(state.cover[id])
    return found


def details(state: AnyState, id: str) -> list[tuple[str, str]]:
    """The rest of a creature's sheet, as headings and text."""
    found: list[tuple[str, str]] = registry.part("projections", state.ruleset, "cards").details(state, id)
    return found
