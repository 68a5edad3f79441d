"""Reading the corrected history from a store, from any action on."""

from collections.abc import Iterator
from typing import NamedTuple

from combatlog.events.store import Store, commit_at, commits
from combatlog.projections.deeds import Deed, corrected
from combatlog.projections.state import AnyState, State
from combatlog.replay.seek import Position, seek


class Stretch(NamedTuple):
    start: AnyState  # The caller's own, to fold the deeds into.
    deeds: Iterator[Deed]


def stretch(store: Store, now: Position, since: int = 1) -> Stretch:
    """The corrected history up to `now`, dropped actions included.

    It starts at the surviving action `since`, or as much earlier as a later amendment reaches.
    """
    timeline, amendments = now.timeline, []
    for seq, action in reversed(timeline.amendments):
        if seq >= since and not timeline.is_undone(seq):
            since = min(since, action)
            amendments.append(commit_at(store, seq))
    start: AnyState = seek(store, since - 1).state.fork() if since > 1 else State()
    return Stretch(start, corrected(commits(store, since - 1, now.seq), reversed(amendments), timeline.is_undone))


def deeds(store: Store, now: Position) -> Iterator[Deed]:
    """Every action that stands, from the setup on. Their events fold to the present state."""
    return (deed for deed in stretch(store, now).deeds if not deed.dropped)
