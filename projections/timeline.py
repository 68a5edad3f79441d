"""Which actions survive.

The undo and redo stacks are linked lists inside the commits, so that following them costs the same in any log: an
action's `slot` names the action under it, and an undo names the undo before it.
"""

from collections.abc import Iterable

import msgspec

from combatlog.events.commit import Commit
from combatlog.events.history import ActionRedone, ActionUndone, SecretSealed


class Timeline(msgspec.Struct, forbid_unknown_fields=True):
    latest: int = 0  # The latest surviving action; 1 is the setup.
    undo: int | None = None  # The undo that `redo` would take back.
    seal: str | None = None  # The published hash of the dice secret.

    def follow(self, commit: Commit) -> None:
        if commit.kind in ("setup", "action"):
            self.latest, self.undo = commit.seq, None
        for event in commit.events:
            if type(event) is ActionUndone:
                self.latest, self.undo = event.latest, commit.seq
            elif type(event) is ActionRedone:
                self.latest, self.undo = event.action, event.earlier_undo
            elif type(event) is SecretSealed:
                self.seal = event.digest


def undone(commits: Iterable[Commit]) -> set[int]:
    """The actions that these commits leave undone."""
    found: set[int] = set()
    for commit in commits:
        for event in commit.events:
            if type(event) is ActionUndone:
                found.add(event.action)
            elif type(event) is ActionRedone:
                found.discard(event.action)
    return found
