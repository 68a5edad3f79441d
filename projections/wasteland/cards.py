"""Wasteland creatures and cover at a glance."""

from collections.abc import Mapping

from combatlog.events.wasteland.records import Armor, Cover, Creature, Load, Weapon
from combatlog.projections.cards import Card
from combatlog.projections.narration import words
from combatlog.projections.wasteland.folds import Wasteland


def creature_card(creature: Creature) -> Card:
    figures = {
        "HP": f"{creature.hp}/{creature.max_hp}",
        "RADS": str(creature.rads),
        "AP": "" if creature.ap is None else f"{creature.ap}/{creature.max_ap}",
    }
    if creature.dead:
        return Card(figures, ("dead",), down=True, out=True)
    notes = []
    if creature.dying:
        notes.append(
            "Dying, stable" if creature.stable else "Dying" + f" ({creature.dying_turns})" * bool(creature.dying_turns)
        )
    notes += [f"{name} {status.stacks}" for name, status in creature.statuses.items()]
    if crippled := [words(limb) for limb, left in creature.limbs.items() if not left]:
        notes.append(f"crippled {' + '.join(crippled)}")
    return Card(figures, tuple(notes), down=creature.dying, budget="" if creature.ap is None else f"{creature.ap} AP")


def cover_card(cover: Cover) -> Card:
    figures = {
        "Hardness": str(cover.hardness),
        "Energy Resistance": str(cover.energy_resistance),
        "Rad Shielded": str(cover.rad_shielded or ""),
        "Durability": str(cover.durability or ""),
    }
    notes = (f"burning {cover.burning}",) if cover.burning else ("flammable",) * cover.flammable
    return Card(figures, notes, alight=bool(cover.burning))


def details(state: Wasteland, id: str) -> list[tuple[str, str]]:
    creature = state.creatures[id]
    special = {name.upper(): value for name, value in creature.special.items()}
    rows = [
        ("Evasion", str(creature.evasion)),
        (
            "Modifiers",
            _signed({"bonus": creature.bonus, **special, **creature.skills, "Composure": creature.composure}),
        ),
        ("Milestones", ", ".join(map(words, creature.milestones))),
        *((words(limb), f"{left} left{_armor(creature.armor[limb])}") for limb, left in creature.limbs.items()),
        *((weapon, _weapon(creature, state.weapons[weapon])) for weapon in creature.weapons),
    ]
    return [(heading, text) for heading, text in rows if text]


def _signed(figures: Mapping[str, int]) -> str:
    return ", ".join(f"{words(name)} {value:+}" for name, value in figures.items() if value)


def _armor(armor: Armor) -> str:
    figures = {"Physical DT": armor.physical, "Energy DT": armor.energy, "RADS DT": armor.rads, "DR": armor.dr}
    return "".join(f", {name} {value}{'%' * (name == 'DR')}" for name, value in figures.items() if value)


def _weapon(creature: Creature, weapon: Weapon) -> str:
    parts = [*_profile(weapon), f"{weapon.ap} AP"]
    if weapon.fire_rate:
        parts.append(f"burst of {weapon.fire_rate + 1}")
    if weapon.magazine:
        parts.append(f"{creature.ammo.get(weapon.id, weapon.magazine)}/{weapon.magazine} shots")
    loaded = creature.loads.get(weapon.id)
    loads = [f"{load.id}{' (loaded)' * (load.id == loaded)}: {', '.join(_profile(load))}" for load in weapon.loads]
    return "; ".join([", ".join(parts), *loads])


def _profile(source: Weapon | Load) -> list[str]:
    damage = " + ".join(f"{portion.dice} {portion.type}" for portion in source.damage or ())
    tags = [name.title() + f" {figure}" * bool(figure) for name, figure in source.tags.items()]
    return [part for part in (damage, source.range and f"{source.range} range", *tags) if part]
