"""One commit as one viewer is told of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from combatlog.events import history
from combatlog.events.base import Event, spot
from combatlog.events.commit import Commit, Kind
from combatlog.projections.fold import apply_commit
from combatlog.projections.marks import Mark, marks
from combatlog.projections.narration import Line, Names, Tone
from combatlog.projections.rulings import tell
from combatlog.projections.state import AnyState
from combatlog.projections.views import telling
from combatlog.projections.views.patch import Data, plain
from combatlog.projections.views.sight import GM, Sight, owner
from combatlog.projections.views.view import Picture
from combatlog.projections.views.watch import Glimpse, Numbering, Watch


class Sentence(msgspec.Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Message(msgspec.Struct, frozen=True, kw_only=True):
    """`changes` is a JSON Merge Patch on the viewer's view. Every number in it is of the viewer's own count."""

    n: int
    time: str
    events: list[dict[str, Any]]
    changes: dict[str, Any]
    kind: Kind
    author: str | None  # None where it would betray a hidden creature.
    round: int
    lines: tuple[Sentence, ...]
    marks: tuple[Mark, ...]
    about: int | None


def for_game_master(commit: Commit, before: Picture, finished: bool, disputed: Numbering) -> tuple[Message, Picture]:
    state = before.state.fork()
    apply_commit(state, commit)
    after = Picture(GM, state, finished, before)
    message = Message(
        n=commit.seq,
        time=commit.time,
        events=msgspec.json.decode(msgspec.json.encode(commit.events)),
        changes=after.changes(before),
        kind=commit.kind,
        author=commit.author,
        round=before.state.round or 1,
        lines=tuple(Sentence(*line) for line in tell(commit, before.state, state)),
        marks=marks(commit.events, before.state),
        about=_about(commit.events, disputed),
    )
    return message, after


def for_player(
    player: str,
    n: int,
    commit: Commit,
    before: Picture,
    finished: bool,
    number: Numbering,
    disputed: Numbering,
    retells: Callable[[Commit], bool],
) -> tuple[Message | None, Picture]:
    """`disputed` gives a dispute's action, and `retells` says whether an amendment changes what the player saw."""
    actor = commit.command.get("by") if commit.kind == "action" else None
    watch = Watch(player, before.state.fork(), commit.events, number, actor)
    glimpses = watch.glimpses()
    after = Picture(player, watch.state, finished, before)
    changes = after.changes(before)
    if commit.kind == "amend" and not changes and not retells(commit):
        glimpses = [each for each in glimpses if not isinstance(each.event, history.ActionAmended)]
    if not glimpses and not changes:
        return None, after
    events = [each.event for each in glimpses]
    unseen_actor = actor in before.state.creatures and actor not in Sight(player, before.state.creatures).seen
    about = _about(events, disputed)
    names = telling.names_seen(player, after.state, before.state)
    if commit.kind in ("setup", "action"):
        lines = action_lines(glimpses, names, after.state.ruleset, unseen_actor) if glimpses else []
        lines = lines or [Line("Something changes", "lead"), *shifts(before, after, changes, names)]
    else:
        lines = [*_log_lines(commit, events, about), *shifts(before, after, changes, names)]
    if reason := reason_seen(commit.command, commit.author, before.state, events, unseen_actor):
        lines.append(Line(f"Reason: {reason}", "ruling"))
    message = Message(
        n=n,
        time=commit.time,
        events=plain(events),
        changes=changes,
        kind=commit.kind,
        author=None if unseen_actor else commit.author,
        round=before.state.round or 1,
        lines=tuple(Sentence(*line) for line in lines),
        marks=marks(events, before.state),
        about=about,
    )
    return message, after


def action_lines(glimpses: Sequence[Glimpse], names: Names, ruleset: str, unseen_actor: bool) -> list[Line]:
    if glimpses and glimpses[0].event.type == "EncounterStarted":  # The board shows the pieces.
        glimpses = [each for each in glimpses if not telling.is_piece(each.event)]
    told = list(telling.lines(glimpses, names, ruleset))
    unexplained = unseen_actor and not any(each.event.type == "CreatureRevealed" for each in glimpses)
    return telling.titled(told, "From somewhere unseen" if unexplained else None, "Nothing changes") if told else []


def reason_seen(command: Data, author: str, before: AnyState, events: Sequence[Event], unseen_actor: bool) -> object:
    """A ruling's is meant for the table, and so is a player's. The game master's other notes may name anything."""
    if any(isinstance(event, history.DisputeSettled) for event in events):
        return command.get("reason")
    actor = before.creatures.get(command.get("by") or before.turn or "")
    return command.get("reason") if actor and not unseen_actor and owner(actor) == author else None


def _about(events: Sequence[Event], disputed: Numbering) -> int | None:
    for event in events:
        if isinstance(event, history.ActionUndone | history.ActionRedone | history.DisputeOpened):
            return event.action
        if isinstance(event, history.ActionAmended) and event.action is not None:
            return event.action
    return next((disputed(event.dispute) for event in events if isinstance(event, history.DisputeSettled)), None)


def _log_lines(commit: Commit, events: Sequence[Event], about: int | None) -> list[Line]:
    told = []
    for event in events:
        match event:
            case history.ActionUndone():
                told.append(f"#{event.action} is undone")
            case history.ActionRedone():
                told.append(f"#{event.action} is redone, with the same dice")
            case history.ActionAmended(how="insert"):
                told.append("A forgotten action is put in")
            case history.ActionAmended(how="set"):
                told.append("The setup is amended" if event.action == 1 else f"#{event.action} is amended")
            case history.ActionDropped():
                told.append(f"#{event.action} no longer stands")
            case history.DisputeOpened():
                told.append(f"{commit.author} disputes #{event.action}: {event.claim}")
            case history.DisputeSettled():
                told.append(f"The ruling on dispute #{event.dispute}: {event.outcome}")
            case history.FightFinished():
                told.append("The fight is finished, and its dice secret is published")
    title, *rest = told or ["The game master corrects the record"]
    return [Line(title, "lead"), *(Line(text, "ruling") for text in rest)]


def shifts(before: Picture, after: Picture, changes: Data, names: Names) -> Iterator[Line]:
    """What changed on the creatures' cards, for a commit whose events don't say."""
    for id in {**changes.get("creatures", {}), **changes.get("cards", {})}:
        old, new = before.card(id), after.card(id)
        if old and new:
            was, now = _glance(before, id, old), _glance(after, id, new)
            if moved := [
                f"{key} {was.get(key) or 'none'} -> {now[key] or 'none'}" for key in now if _moved(was, now, key)
            ]:
                yield Line(f"{names(id)}: {', '.join(moved)}")
        elif old or new:
            yield Line(f"{names(id)} is {'on' if new else 'off'} the board")


def _moved(was: Data, now: Data, key: str) -> bool:
    return key in was and was[key] != now[key]


def _glance(picture: Picture, id: str, card: Data) -> Data:
    at = picture.state.creatures[id].at
    return {**card["figures"], "at": spot(at) if at else "", "notes": " + ".join(card["notes"])}
