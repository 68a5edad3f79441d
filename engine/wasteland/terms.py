"""The wasteland's words as people write them: limbs, tags, damage, SPECIAL, statuses and milestones."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from combatlog.engine import expressions
from combatlog.engine.models import Name, listed, one_of
from combatlog.engine.names import choice, quoted
from combatlog.events.wasteland.records import LIMBS, Band, DamageType, Portion

BANDS: tuple[Band, ...] = ("close", "medium", "long", "extreme")
DAMAGE_TYPES: dict[str, DamageType] = {"physical": "physical", "energy": "energy", "rads": "rads"}
LEGS = ("left_leg", "right_leg")
SPECIAL = {
    "strength": "str", "perception": "per", "endurance": "end", "charisma": "cha",
    "intelligence": "int", "agility": "agi", "luck": "lck", "luc": "lck", "luk": "lck",
}  # fmt: skip
MILESTONES = ("breach_and_clear", "shockwave", "clear_the_room", "suppressing_fire", "heavy_ordnance", "shaped_charges")

STATUS_OF_TAG = {
    "bleed": "bleed", "burn": "burn", "poison": "poison", "shock": "shock",
    "cryo": "frozen", "radioactive": "radiation", "embed": "embedded",
}  # fmt: skip
TIMED = ("exposed", "fear", "suppressed")
STATUSES = (*STATUS_OF_TAG.values(), *TIMED, "prone")
STATUS_WORDS = {**STATUS_OF_TAG, "burning": "burn", "bleeding": "bleed", "poisoned": "poison", "shocked": "shock"}

PLAIN_TAGS = ("scatter", "shotgun", "melee", "mine", "knockback", "knockdown")
# The lowest and highest X of each tag that takes one.
NUMBERED_TAGS = {
    **dict.fromkeys((*STATUS_OF_TAG, "piercing", "sunder", "melt", "ignite"), (0, 1000)),
    "spread": (0, 100),
    "line": (1, 1000),
    "blast": (0, 100),
}
_TAG = re.compile(r"\s*(.*?)\s*([0-9]{1,9})?\s*%?\s*", re.DOTALL)
_PORTION = re.compile(r"\s*(.*?)(?:\s+([^\W\d]{2,}))?\s*", re.DOTALL)


def read_tag(text: str) -> tuple[str, int]:
    word, figure = match.groups() if (match := _TAG.fullmatch(text)) else (text, None)
    name = choice("tag", word, (*PLAIN_TAGS, *NUMBERED_TAGS))
    if name in PLAIN_TAGS:
        if figure:
            raise ValueError(f"the tag {name.title()} takes no number")
        return name, 0
    low, high = NUMBERED_TAGS[name]
    if not figure or not low <= int(figure) <= high:
        raise ValueError(f"the tag {quoted(text)} needs a number from {low} to {high}, as in '{name.title()} 3'")
    return name, int(figure)


def read_portion(text: str) -> Portion:
    dice, kind = match.groups() if (match := _PORTION.fullmatch(text)) else (text, None)
    expressions.parse(dice)
    damage_type = choice("damage type", kind or "physical", DAMAGE_TYPES, {"rad": "rads", "radiation": "rads"})
    return Portion("".join(dice.lower().split()), DAMAGE_TYPES[damage_type])


def _tag(text: str) -> str:
    read_tag(text)
    return text


def _portion(text: str) -> str:
    read_portion(text)
    return text


def _some(portions: tuple[str, ...]) -> tuple[str, ...]:
    if not 1 <= len(portions) <= 10:
        raise ValueError("should have 1 to 10 portions")
    return portions


def _crit(text: str) -> str:
    if any(sides == 1 for _, sides in expressions.parse(text).dice):
        raise ValueError("a d1 would explode for ever")
    return text


_FLAT_AS_TEXT = BeforeValidator(lambda value: str(value) if type(value) is int and abs(value) < 10**9 else value)

Limb = Annotated[str, one_of("limb", LIMBS)]
Range = Annotated[Band, one_of("range", BANDS)]
Attribute = Annotated[str, one_of("SPECIAL attribute", tuple(dict.fromkeys(SPECIAL.values())), SPECIAL)]
Milestone = Annotated[str, one_of("milestone", MILESTONES)]
StatusName = Annotated[str, one_of("status", STATUSES, STATUS_WORDS)]
Tags = Annotated[tuple[Annotated[Name, AfterValidator(_tag)], ...], BeforeValidator(listed)]
Damage = Annotated[
    tuple[Annotated[Name, _FLAT_AS_TEXT, AfterValidator(_portion)], ...],
    AfterValidator(_some),
    BeforeValidator(listed),
]
CritDice = Annotated[Name, _FLAT_AS_TEXT, AfterValidator(_crit)]
Percent = Annotated[int, Field(strict=True, ge=0, le=100)]
Faces20 = Annotated[int, Field(strict=True, ge=0, le=20)]
Reach = Annotated[int, Field(strict=True, ge=0, le=100)]
