"""Keyed dice. Each purpose has its own list of faces, so changing one victim leaves the others' dice alone."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

from combatlog.engine.expressions import parse
from combatlog.events.commit import Roll
from combatlog.events.errors import DiceNeeded, Refused

MOST_EXPLOSIONS = 100


def engine_face(secret: bytes, slot: int, actor: str, key: str, sides: int, index: int) -> int:
    """The same on any Python, and for the same action typed again after an undo."""
    fair = 2**64 - 2**64 % sides  # Values from here up would favour the low faces.
    attempt = 0
    while True:
        message = f"{slot}\0{actor}\0{key}\0{sides}\0{index}\0{attempt}".encode()
        value = int.from_bytes(blake2b(message, key=secret, digest_size=8).digest(), "big")
        if value < fair:
            return value % sides + 1
        attempt += 1


def check_face(key: str, face: int, sides: int, *, of_several: bool = False) -> None:
    if face > sides:
        hint = f"; give each die's face and not their total, as in {key}=2,1" * of_several
        raise Refused(f"dice.{key}: a d{sides} can't show {face}{hint}")


class Dice:
    """The dice of one command. `asking` is the command to hand back when a face is missing, if it has `ask`."""

    def __init__(
        self, secret: bytes, slot: int, actor: str, supplied: Mapping[str, Sequence[int]], asking: dict[str, Any] | None
    ) -> None:
        self._secret = secret
        self._slot = slot
        self._actor = actor
        self._supplied = supplied
        self._asking = asking
        self._used: dict[str, int] = {}
        self.rolls: list[Roll] = []

    def roll(self, key: str, sides: int, purpose: str, *, unseen: bool = False, left: int = 1) -> int:
        """The next face of `key`. An `unseen` die is never asked for, since the question would give someone away."""
        index = self._used.get(key, 0)
        self._used[key] = index + 1
        faces = self._supplied.get(key, ())
        if index >= len(faces) and self._asking is not None and not unseen:
            raise DiceNeeded(key, sides, index, left, purpose, self._asking)
        if index < len(faces) and (face := faces[index]):
            check_face(key, face, sides, of_several=left > 1)
            self.rolls.append(Roll(key, sides, face, "table"))
        else:
            face = engine_face(self._secret, self._slot, self._actor, key, sides, index)
            self.rolls.append(Roll(key, sides, face, "engine"))
        return face

    def total(
        self, key: str, expression: str, purpose: str, *, explode: bool = False, unseen: bool = False
    ) -> tuple[int, tuple[int, ...]]:
        """An expression's total and its faces. An exploding die's further faces come before the next die."""
        dice, total = parse(expression)
        faces = []
        for number, (sign, sides) in enumerate(dice, 1):
            which = f"{purpose} ({number} of {len(dice)})" if len(dice) > 1 else purpose
            for _ in range(MOST_EXPLOSIONS):
                face = self.roll(key, sides, which, unseen=unseen, left=len(dice) - number + 1)
                faces.append(face)
                total += sign * face
                if not explode or face != sides:
                    break
                which = f"{purpose} (the {sides} explodes)"
        return total, tuple(faces)
