"""A stretch of the log, commit by commit, with the state on either side of each."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from combatlog.events.commit import Commit
from combatlog.projections.fold import apply_commit
from combatlog.projections.narration import Line, narrate
from combatlog.projections.state import AnyState, State
from combatlog.projections.timeline import undone


class Scene(NamedTuple):
    commit: Commit
    before: AnyState
    after: AnyState
    undone: bool = False

    @property
    def round(self) -> int:
        """The round in which it was done, so a round includes the turn's end that closes it."""
        return self.before.round or 1

    @property
    def survives(self) -> bool:
        return self.commit.kind in ("setup", "action") and not self.undone

    def lines(self) -> list[Line]:
        return narrate(self.commit, self.before, self.after)


def scenes(
    commits: Callable[[int], Iterable[Commit]], state_at: Callable[[int], AnyState], first: int
) -> Iterator[Scene]:
    """Every commit from number `first` on, as played."""
    set_aside = undone(commits(first - 1))
    state: AnyState = state_at(first - 1) if first > 1 else State()
    for commit in commits(first - 1):
        before, state = state, state.fork()
        apply_commit(state, commit)
        yield Scene(commit, before, state, commit.seq in set_aside)
