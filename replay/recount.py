"""The corrected history and its disputes, as far as one viewer has seen them."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from combatlog.events.store import Store
from combatlog.projections.answers import Dispute
from combatlog.projections.fold import apply
from combatlog.projections.state import AnyState, State
from combatlog.projections.views.patch import plain
from combatlog.projections.views.sight import GM
from combatlog.projections.views.watch import Watch
from combatlog.replay.count import Count
from combatlog.replay.disputes import disputes
from combatlog.replay.history import deeds
from combatlog.replay.seek import Position


def disputes_seen(store: Store, now: Position, count: Count, action: int | None = None) -> list[Dispute]:
    return [
        replace(each, dispute=n, action=count.at(each.action), ruling=each.ruling and count.at(each.ruling))
        for each in disputes(store, now, action)
        if (n := count.number(each.dispute))
    ]


def deeds_seen(
    store: Store, now: Position, viewer: str, count: Count
) -> Iterator[tuple[int, int, list[dict[str, Any]]]]:
    state: AnyState = State()
    for deed in deeds(store, now):
        round = state.round or 1
        if viewer == GM:
            for event in deed.events:
                apply(state, event)
            yield deed.number, round, msgspec.json.decode(msgspec.json.encode(deed.events))
            continue
        glimpses = Watch(viewer, state, deed.events, count.number, deed.command.get("by")).glimpses()
        # An amendment can bring to light an action that never had a number. It goes by the amendment's.
        if glimpses and (n := count.number(deed.number) or count.number(deed.revised_by or 0)):
            yield n, round, plain([each.event for each in glimpses])
