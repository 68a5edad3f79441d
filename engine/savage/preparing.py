"""The savage rules' part in preparing a fight: their column headers, likely slips and carry-over."""

import re
from collections.abc import Collection, Iterator

import msgspec

from combatlog.engine.names import quoted, slug
from combatlog.engine.preparing import Preparing, Sheet, Survivor
from combatlog.engine.savage import savaged_us, terms
from combatlog.engine.savage.sheets import CreatureSheet, Encounter, WeaponSheet
from combatlog.events.savage.records import Creature, Weapon

SKILLS = ("athletics", "fighting", "shooting")
TOUGHEST = 40
_AREA = re.compile("grenade|dynamite", re.IGNORECASE)

COLUMNS = {
    "creatures": {
        "wc": "wild_card", "tough": "toughness", "skill": "skills", "benny": "bennies",
        **{word: f"attributes.{name}" for short, name in terms.ATTRIBUTE_WORDS.items() for word in (short, name)},
        **{skill: f"skills.{skill}" for skill in SKILLS},
    },
    "weapons": {"ap": "piercing", "armor piercing": "piercing", "shots": "magazine", "blast": "template"},
}  # fmt: skip


def slips(section: str, sheet: Sheet) -> Iterator[tuple[str, str]]:
    if section == "cover" and slug(str(sheet.get("height", "full"))) == "full":
        if sheet.get("material") is None and sheet.get("obstacle") is None:
            yield "", "full cover with no material or obstacle takes nothing off damage; give it one, such as brick"
    elif section == "creatures":
        if type(toughness := sheet.get("toughness")) is int and toughness > TOUGHEST:
            yield "toughness", f"{toughness} is very high; a total with armour is written 8 (2)"
        if sheet.get("weapons") and not sheet.get("skills"):
            yield "", "it has a weapon but no skills, so it attacks with d4-2"
    elif section == "weapons" and not sheet.get("template") and _AREA.search(name := str(sheet.get("name", ""))):
        yield "", f"{quoted(name)} has no `template`, so it hits one target"


def survivor(creature: Creature) -> Survivor | None:
    """An incapacitated Extra is gone. What became of a Wild Card is for the table to say."""
    if creature.incapacitated and not creature.wild_card:
        return None
    fields = msgspec.to_builtins(creature)
    passing = ("at", "hidden", "wounds", "shaken", "incapacitated", "ammo")
    sheet = {name: fields[name] for name in CreatureSheet.model_fields if name not in passing}
    remarks = []
    if creature.incapacitated:
        remarks.append("it was incapacitated, and starts on its feet; set `incapacitated` if it should not")
    elif creature.shaken:
        remarks.append("not carried over: Shaken")
    health = f"{creature.wounds} Wound{'s' * (creature.wounds != 1)}"
    return Survivor(sheet | {"weapons": list(creature.weapons)}, health, remarks)


def hurt(sheet: Sheet, creature: Creature, carried: Collection[str]) -> Sheet:
    ammo = {id: shots for id, shots in creature.ammo.items() if id in carried}
    return {"ammo": ammo} | sheet | {"wounds": creature.wounds}


def weapon_sheets(weapon: Weapon) -> dict[str, dict[str, Sheet]]:
    fields = msgspec.to_builtins(weapon)
    return {"weapons": {weapon.id: {name: fields[name] for name in WeaponSheet.model_fields}}}


PREPARING = Preparing(
    encounter=Encounter,
    mapless=True,
    columns=COLUMNS,
    standard_weapons=dict,
    pasted=lambda section, sheet: sheet,  # The sheets read `8 (2)` and the like themselves.
    slips=slips,
    survivor=survivor,
    hurt=hurt,
    weapon_sheets=weapon_sheets,
    character=savaged_us.character,
)
