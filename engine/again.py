"""Checking what is sent, and deciding a stored command again."""

from collections.abc import Mapping
from typing import Any

from combatlog.engine import corrections, decide
from combatlog.engine.commands import Command
from combatlog.engine.dice import Recall
from combatlog.engine.models import validate
from combatlog.engine.ruleset import ruleset_named
from combatlog.engine.typed import read_line
from combatlog.projections.state import AnyState


def understand(state: AnyState, request: object) -> Command:
    """Any command. An amendment's dice are checked later, against the board of the action that rolls them."""
    if isinstance(request, str):
        request = read_line(ruleset_named(state.ruleset), state, request)
    if isinstance(request, Mapping) and request.get("do") in ("amend", "rule"):
        return validate(corrections.Amend if request["do"] == "amend" else corrections.Rule, request)
    return decide.understand(state, request)


def decide_again(
    state: AnyState, command: Mapping[str, Any], secret: bytes, slot: int, recall: Recall | None
) -> decide.Decision:
    """The setup too, if `state` is the empty one."""
    if not state.ruleset:
        return decide.set_up(command, secret, recall)
    dice = command.get("dice")
    if recall is None or not isinstance(dice, dict):
        return decide.decide(state, decide.understand(state, command), secret, slot, recall)
    # Faces for a creature that an amendment took away wait in the command, in case another brings it back.
    idle = {key: faces for key, faces in dice.items() if key not in recall.checked and _is_absent(state, key)}
    live = {**command, "dice": {key: faces for key, faces in dice.items() if key not in idle}}
    decision = decide.decide(state, decide.understand(state, live), secret, slot, recall)
    if idle:
        decision.command["dice"] |= idle
    return decision


def _is_absent(state: AnyState, key: str) -> bool:
    _, colon, subject = key.partition(":")
    return bool(colon) and subject not in state.creatures
