"""The one place that lists the rulesets."""

from functools import cache
from importlib import import_module
from types import ModuleType

from combatlog.events.savage import events as savage_events
from combatlog.events.savage import records as savage
from combatlog.events.wasteland import events as wasteland_events
from combatlog.events.wasteland import records as wasteland

RULESETS = ("wasteland", "savage")

AnyCreature = wasteland.Creature | savage.Creature
AnyCover = wasteland.Cover | savage.Cover
AnyWeapon = wasteland.Weapon | savage.Weapon
RULESET_EVENTS = (*wasteland_events.EVENTS, *savage_events.EVENTS)


@cache
def part(layer: str, ruleset: str, module: str) -> ModuleType:
    """A ruleset's module in the caller's layer, imported on first use so that reading a log loads no rules."""
    return import_module(f"combatlog.{layer}.{ruleset}.{module}")
