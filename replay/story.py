"""A stretch of the log, commit by commit, with the state on either side of each."""

from collections.abc import Iterator
from typing import NamedTuple

from combatlog.events.commit import Commit
from combatlog.events.history import ActionDropped, ActionRevised
from combatlog.events.store import Store, commit_at, commits
from combatlog.projections.fold import apply_commit
from combatlog.projections.narration import Line
from combatlog.projections.rulings import as_commit, tell
from combatlog.projections.state import AnyState, State
from combatlog.replay.history import deeds
from combatlog.replay.seek import Position, seek


class Scene(NamedTuple):
    commit: Commit
    before: AnyState
    after: AnyState
    undone: bool = False
    fate: str = ""  # What an amendment made of it, such as "amended by #9".

    @property
    def round(self) -> int:
        """The round in which it was done, so a round includes the turn's end that closes it."""
        return self.before.round or 1

    def lines(self) -> list[Line]:
        return tell(self.commit, self.before, self.after)


def scenes(store: Store, now: Position, first: int) -> Iterator[Scene]:
    """Every commit from number `first` on, as played."""
    fates = {
        event.action: f"{'amended' if isinstance(event, ActionRevised) else 'taken out'} by #{seq}"
        for seq, _ in now.timeline.amendments
        if seq > first and not now.timeline.is_undone(seq)
        for event in commit_at(store, seq).events
        if isinstance(event, ActionRevised | ActionDropped) and event.action != seq
    }
    state: AnyState = seek(store, first - 1, now).state if first > 1 else State()
    for commit in commits(store, first - 1, now.seq):
        before, state = state, state.fork()
        apply_commit(state, commit)
        yield Scene(commit, before, state, now.timeline.is_undone(commit.seq), fates.get(commit.seq, ""))


def corrected_scenes(store: Store, now: Position) -> Iterator[Scene]:
    """The actions that stand, each as the amendments left it."""
    state: AnyState = State()
    for deed in deeds(store, now):
        before, state, commit = state, state.fork(), as_commit(deed)
        apply_commit(state, commit)
        fate = f"{'as amended' if deed.earlier else 'inserted'} by #{deed.revised_by}" if deed.revised_by else ""
        yield Scene(commit, before, state, fate=fate)
