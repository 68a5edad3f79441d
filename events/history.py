"""Events about the log itself."""

from typing import TYPE_CHECKING, Any, Literal, Union

from combatlog.events import attacks, table
from combatlog.events.base import Event, Roll, Tile
from combatlog.events.records import Explosive, Fire, Place
from combatlog.events.registry import RULESET_EVENTS, AnyCover, AnyCreature, AnyWeapon

OUTCOMES: tuple[type[Event], ...] = (*table.EVENTS, *attacks.EVENTS, *RULESET_EVENTS)  # What the rules can emit.

if TYPE_CHECKING:
    Outcome = Event
else:
    Outcome = Union[OUTCOMES]  # noqa: UP007 - `|` can't spread a tuple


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


class ActionAmended(Event, frozen=True):
    """An inserted action follows `action`, and is known by the number of the commit that inserted it."""

    action: int
    how: Literal["set", "void", "insert"]


class ActionRevised(Event, frozen=True, kw_only=True):
    """An action as an amendment left it. `new_dice` are the places in `dice` of those that nobody had rolled before."""

    action: int
    rules: str
    command: dict[str, Any]
    dice: tuple[Roll, ...]
    new_dice: tuple[int, ...]
    events: tuple[Outcome, ...]


class ActionDropped(Event, frozen=True):
    """`why` is what had become illegal about it, if anything had."""

    action: int
    why: str | None


class DisputeOpened(Event, frozen=True):
    """A dispute is known by the number of the commit that opened it."""

    action: int
    claim: str


class DisputeSettled(Event, frozen=True):
    dispute: int
    outcome: Literal["upheld", "amended"]


class FightFinished(Event, frozen=True):
    """Every dice secret that was sealed and is at hand, in hex."""

    secrets: tuple[str, ...]


EVENTS = (
    SecretSealed,
    ActionUndone,
    ActionRedone,
    StateRestored,
    ActionAmended,
    ActionRevised,
    ActionDropped,
    DisputeOpened,
    DisputeSettled,
    FightFinished,
)
