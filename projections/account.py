"""Why a creature stands as it does: each change to its pools, back to the action behind it."""

from collections.abc import Iterable

from combatlog.events import attacks, table
from combatlog.events.base import Event, Tile
from combatlog.projections import narration
from combatlog.projections.answers import Account, Move
from combatlog.projections.cards import card
from combatlog.projections.deeds import Deed
from combatlog.projections.fold import apply
from combatlog.projections.ground import fire_at
from combatlog.projections.state import AnyState, State


class _Causes:
    """Which earlier actions lie behind an event: who threw the grenade, lit the tile, or gave the status."""

    def __init__(self, creature: str) -> None:
        self._creature = creature
        self._placed: dict[str, int] = {}
        self._lit: dict[Tile, int] = {}
        self._statuses: dict[str, tuple[int, ...]] = {}
        self._number = self._source = 0
        self._fire: int | None = None

    def begin(self, number: int) -> None:
        self._number = self._source = number

    def follow(self, state: AnyState, event: Event) -> tuple[int, ...]:
        """`state` is from just before the event."""
        fire, self._fire = self._fire, None
        match event:
            case attacks.ExplosivePlaced():
                self._placed[event.explosive.id] = self._number
            case attacks.ExplosiveDetonated():
                self._source = self._placed.get(event.explosive or "", self._number)
            case table.TurnStarted() | table.TurnEnded():
                self._source = self._number
            case table.TileIgnited():
                old = fire_at(state, event.at)
                if not old or (old.rounds, old.place, old.by) != (event.rounds, event.place, event.by):
                    self._lit[event.at] = self._source
            case attacks.StatusApplied(target=self._creature):
                sources = (*self._statuses.get(event.status, ()), fire or self._source)
                self._statuses[event.status] = tuple(dict.fromkeys(sources))
            case attacks.StatusReduced(target=self._creature, stacks=0):
                self._statuses.pop(event.status, None)
            case attacks.DamageApplied(target=self._creature):
                return self._statuses.get(event.cause) or (self._source,) * (self._source != self._number)
            case _ if getattr(event, "target", None) == self._creature:  # The ground that it stands on burns it.
                self._fire = self._lit.get(getattr(event, "at", None) or (-1, -1))
        return ()


def account(deeds: Iterable[Deed], creature: str) -> Account | None:
    """None if there never was such a creature."""
    state: AnyState = State()
    causes, moves = _Causes(creature), list[Move]()
    start: dict[str, str] = {}
    name = None
    for deed in deeds:
        causes.begin(deed.number)
        for event in deed.events:
            because = causes.follow(state, event)
            apply(state, event)
            if isinstance(event, table.CreatureAdded) and event.creature.id == creature and name is None:
                start = _figures(state, creature)
            elif _concerns(event, creature):
                moves.append(_move(state, deed.number, event, because))
            if creature in state.creatures:
                name = state.creatures[creature].name
    if name is None:
        return None
    return Account(creature=creature, name=name, start=start, changes=tuple(moves), now=_figures(state, creature))


def _concerns(event: Event, creature: str) -> bool:
    if isinstance(event, table.CreatureAdded | table.CreatureChanged):
        return event.creature.id == creature
    if isinstance(event, table.CreatureRemoved):
        return event.creature == creature
    return hasattr(event, "pools") and getattr(event, "target", None) == creature


def _move(state: AnyState, number: int, event: Event, because: tuple[int, ...]) -> Move:
    names = narration.Names(state)
    text = " ".join(line.text for line in narration.tell_events([event], names, state.ruleset))
    if isinstance(event, attacks.DamageApplied) and event.by:
        text += f", by {names(event.by)}" + (f"'s {names.weapon(event.weapon)}" if event.weapon else "")
    pools = {pool.name: (pool.before, pool.after) for pool in getattr(event, "pools", ()) if pool.before != pool.after}
    return Move(action=number, round=state.round or 1, text=text, pools=pools, because=because)


def _figures(state: AnyState, creature: str) -> dict[str, str]:
    if creature not in state.creatures:
        return {"state": "removed"}
    glance = card(state, creature)
    return {name: text for name, text in {**glance.figures, "state": ", ".join(glance.notes)}.items() if text}
