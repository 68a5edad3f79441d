import pytest

from combatlog import DiceNeeded
from tests.engine.wasteland.scenes import (
    ARM,
    LEG,
    TORSO,
    burst,
    each,
    end,
    fires,
    half,
    lost,
    move,
    one,
    scene,
    shoot,
    spray,
    throw,
)
from tests.support import creature, events, refusal, sheet, stacks, state

KEYS = ["hit", "location", "crit", "damage", "spread", "drift"]
KEYS += [f"{key}:raider" for key in ("hit", "location", "crit", "knockback", "knockdown", "shockwave", "fear")]


def armed(weapon, x=3, **vera):
    return scene(vera={"weapons": [weapon], **vera}, raider=creature(x, 5, hp=500))


def asked(fight, command, face=15):
    """The dice that the table is asked for, in order. It answers `face`, or the nearest that won't explode."""
    keys, dice = [], {}
    while True:
        try:
            fight.do({**command, "ask": True, "dice": dice})
        except DiceNeeded as needed:
            keys.append((needed.key, needed.sides))
            dice.setdefault(needed.key, []).append(min(face, needed.sides - 1))
        else:
            return keys


@pytest.mark.parametrize("key", KEYS)
def test_dice_keys_that_are_known_may_ride_on_any_command(key):
    fight = scene()
    end(fight, dice={key: [3]})
    assert state(fight)["turn"] == "raider"


@pytest.mark.parametrize("key", ["luck", "hit:nobody", "damage:raider", "spread:raider", "knockback", "hit:"])
def test_dice_keys_that_are_unknown_or_name_no_creature_are_refused(key):
    refusal(scene(), {"do": "end_turn", "dice": {key: [3]}})


@pytest.mark.parametrize(
    "dice", [{"hit": 21}, {"hit": 15, "location": 21}, {"hit": 15, "damage": 9}, {"hit": 20, "crit": 7}, {"drift": 9}]
)
def test_dice_keys_refuse_an_impossible_face(dice):
    refusal(scene(damage="1d8"), {"do": "attack", "target": "raider", "dice": dice})


def test_dice_keys_of_a_line():
    keys = asked(
        scene("Line 9", "Knockback", "Knockdown", damage="1d8", gun={"crit_range": 6}),
        {"do": "attack", "direction": "E"},
    )
    d20s = [(f"{key}:raider", 20) for key in ("hit", "location", "knockback", "knockdown")]
    assert sorted(keys) == sorted([*d20s, ("damage", 8), ("crit:raider", 6)])


def test_dice_keys_of_a_failed_throw():
    fight = scene("Blast 1", damage="2d4", gun={"fuse": 0})
    assert asked(fight, {"do": "attack", "at": [10, 9]}) == [("hit", 20), ("drift", 8), ("damage", 4), ("damage", 4)]


def test_dice_keys_a_miss_needs_only_the_hit():
    assert asked(scene(damage="1d8"), {"do": "attack", "target": "raider"}, face=5) == [("hit", 20)]


def test_dice_keys_damage_goes_portion_by_portion_hit_by_hit_stopped_hits_too():
    cover = {"crate": half(7, 5, hardness=9, energy_resistance=9)}
    fight = scene(damage=["1d8", "1d6 energy"], gun={"fire_rate": 3}, cover=cover)
    commit = burst(fight, [15, 2, 15, 15], [TORSO, LEG, ARM], dice={"damage": [1, 2, 3, 4, 5, 6]})
    hits = [(hit["limb"], hit["amount"]) for hit in events(commit, "DamageApplied") if hit["amount"]]
    assert hits == [("torso", 1), ("torso", 2), ("left_arm", 5), ("left_arm", 6)]


def test_dice_keys_location_is_used_only_by_a_hit_that_needs_one():
    fight = scene(gun={"fire_rate": 1}, raider=creature(8, 5), guard=creature(5, 5))
    commit = burst(fight, [19, 14], [ARM, LEG], called="torso")
    assert each(commit, "DamageApplied", "limb") == ["torso", "left_arm"]


def test_dice_keys_a_face_of_0_is_left_to_the_engine():
    commit = shoot(scene(damage="2d6"), dice={"damage": [0, 4]})
    assert [roll.by for roll in commit.dice if roll.key == "damage"] == ["engine", "table"]


def test_arsenal_flamer_is_as_published():
    fight = armed("Flamer", x=17)
    commit = spray(fight, dice={"damage": [10]})
    assert (one(commit, "DamageRolled")["dice"], one(commit, "DamageApplied")["damage_type"]) == ("1d10+4", "energy")
    assert (lost(fight), stacks(fight, "raider")) == ({"raider": 14}, {"burn": 3})
    assert fires(fight) == {(x, 5): 3 for x in range(3, 18)}


@pytest.mark.parametrize(("weapon", "status"), [("Cryo Cannon", "frozen"), ("Arc Cannon", "shock")])
def test_arsenal_cannons_are_energy_lines_of_15(weapon, status):
    fight = armed(weapon)
    commit = spray(fight)
    assert (len(one(commit, "AreaCovered")["tiles"]), one(commit, "DamageApplied")["damage_type"]) == (15, "energy")
    assert list(stacks(fight, "raider")) == [status]


@pytest.mark.parametrize(
    ("weapon", "kind", "statuses"),
    [
        ("laser rifle", "energy", []),
        ("plasma rifle", "energy", ["burn"]),
        ("radiation gun", "rads", []),
        ("gamma gun", "rads", ["radiation"]),
        ("gauss rifle", "physical", []),
        ("10mm pistol", "physical", []),
        ("combat knife", "physical", ["bleed"]),
    ],
)
def test_arsenal_aimed_weapons_have_their_types_and_effects(weapon, kind, statuses):
    fight = armed(weapon)
    assert (one(shoot(fight), "DamageApplied")["damage_type"], list(stacks(fight, "raider"))) == (kind, statuses)


def test_arsenal_combat_knife_reaches_adjacent_targets_only():
    fight = armed("combat knife", x=4)
    refusal(fight, {"do": "attack", "target": "raider"})
    move(fight, 3, 4)
    assert one(shoot(fight), "HitRolled")["hit"]


@pytest.mark.parametrize(("load", "struck"), [("buckshot", ["raider", "raider", "near"]), ("slug", ["raider"])])
def test_arsenal_shotgun_costs_3_ap_and_scatters_and_spreads_only_with_buckshot(load, struck):
    vera = {"weapons": ["shotgun"], "loads": {"shotgun": load}, "ap": 5, "milestones": ["breach_and_clear"]}
    fight = scene(rules={"attack_ap": 4}, vera=vera, raider=creature(8, 5), near=creature(9, 5))
    commit = shoot(fight)
    assert each(commit, "DamageApplied", "target", damage_type="physical") == struck
    assert (sheet(fight, "vera")["ap"], stacks(fight, "raider")) == (2, {"exposed": 1})


def test_arsenal_dragons_breath_is_a_burning_energy_line_of_5():
    fight = armed("shotgun")
    fight.do({"do": "reload", "load": "Dragon's Breath"})
    commit = spray(fight)
    assert (len(one(commit, "AreaCovered")["tiles"]), one(commit, "DamageApplied")["damage_type"]) == (5, "energy")
    assert list(stacks(fight, "raider")) == ["burn"]


def test_arsenal_frag_grenade_embeds_after_its_fuse():
    fight = armed("frag grenade", x=10)
    throw(fight)
    assert one(end(fight, 3), "DamageApplied")["damage_type"] == "physical"
    assert list(stacks(fight, "raider")) == ["embedded"]


@pytest.mark.parametrize(("weapon", "kinds"), [("rocket", {"physical"}), ("mini nuke", {"physical", "energy", "rads"})])
def test_arsenal_rocket_is_physical_and_mini_nuke_is_mixed(weapon, kinds):
    assert set(each(throw(armed(weapon, x=17), (17, 5)), "DamageApplied", "damage_type", target="raider")) == kinds


def test_arsenal_mine_is_physical_and_waits_to_be_stepped_on():
    fight = armed("mine", x=4)
    throw(fight, (3, 5))
    end(fight)
    assert one(move(fight, 3, 5), "DamageApplied", target="raider")["damage_type"] == "physical"


@pytest.mark.parametrize(("weapon", "published"), [("flamer", True), ("laser_rifle", False), ("rocket", False)])
def test_arsenal_marks_which_damage_figures_are_published(weapon, published):
    assert ("damage" in state(armed(weapon))["weapons"][weapon]["published"]) == published
