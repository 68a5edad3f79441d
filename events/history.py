"""Events about the log itself."""

from typing import Any

from combatlog.events.base import Event, Tile
from combatlog.events.records import Explosive, Fire, Place
from combatlog.events.registry import AnyCover, AnyCreature, AnyWeapon


class SecretSealed(Event, frozen=True):
    """The SHA-256 of the secret behind the engine's dice, from this commit on."""

    digest: str


class ActionUndone(Event, frozen=True):
    """`latest` is the surviving action now; `earlier_undo` is the undo to redo after this one, if any."""

    action: int
    latest: int
    earlier_undo: int | None


class ActionRedone(Event, frozen=True):
    action: int
    earlier_undo: int | None


class StateRestored(Event, frozen=True, kw_only=True):
    """The resulting record of whatever differs. In a table, None removes; elsewhere, `turn` aside, it is no change."""

    name: str | None
    size: Tile | None
    rules: dict[str, Any] | None
    round: int
    turn: str | None
    order: tuple[Place, ...] | None
    burning: tuple[Fire, ...] | None
    creatures: dict[str, AnyCreature | None]
    cover: dict[str, AnyCover | None]
    weapons: dict[str, AnyWeapon | None]
    explosives: dict[str, Explosive | None]


EVENTS = (SecretSealed, ActionUndone, ActionRedone, StateRestored)
