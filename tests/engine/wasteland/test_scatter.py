import pytest

from tests.engine.wasteland.scenes import (
    ARM,
    HEAD,
    LEG,
    TORSO,
    durability,
    each,
    full,
    gm,
    half,
    having,
    limbs_lost,
    lost,
    one,
    scene,
    shoot,
    spray,
    wall,
    where,
)
from tests.support import creature, events, refusal, sheet, stacks

LOADS = {
    "buckshot": {"tags": ["Scatter", "Spread 50"]},
    "slug": {"damage": 14, "range": "medium", "tags": ["Poison 2"]},
    "breath": {"damage": "4 energy", "tags": ["Line 5"]},
}


def pair(*tags, raider=None, near=None, **parts):
    """A Scatter weapon, its target, and a neighbour just behind the target."""
    return scene("Scatter", *tags, raider=creature(8, 5) | (raider or {}), near=creature(9, 5) | (near or {}), **parts)


def shotgun(*tags, **parts):
    return pair(*tags, gun={"loads": list(LOADS), "magazine": 2}, loads=LOADS, **parts)


def test_load_one_starts_with_the_first_listed():
    fight = shotgun()
    shoot(fight)
    assert lost(fight) == {"raider": 15, "near": 5}


def test_load_one_replaces_damage_and_shape_and_adds_its_other_tags():
    fight = shotgun("Spread 50", "Bleed 1")
    fight.do({"do": "reload", "load": "slug"})
    shoot(fight)
    assert (lost(fight), stacks(fight, "raider")) == ({"raider": 14}, {"bleed": 1, "poison": 2})


def test_load_one_adds_a_tag_that_the_weapon_has_too():
    fight = shotgun("Poison 1")
    fight.do({"do": "reload", "load": "slug"})
    shoot(fight)
    assert stacks(fight, "raider") == {"poison": 3}


@pytest.mark.parametrize(("load", "total"), [("buckshot", 10), ("slug", 15)])
def test_load_one_replaces_the_range(load, total):
    fight = shotgun(raider={"at": [22, 9]})
    fight.do({"do": "reload", "load": load})
    assert one(shoot(fight), "HitRolled")["total"] == total


def test_load_one_reloads_the_same_again_unless_named():
    fight = shotgun()
    fight.do({"do": "reload", "load": "slug"})
    shoot(fight)
    fight.do({"do": "reload"})
    assert (sheet(fight, "vera")["loads"], sheet(fight, "vera")["ammo"]) == ({"gun": "slug"}, {"gun": 2})
    refusal(fight, {"do": "reload", "load": "flechette"})


def test_load_one_can_make_the_weapon_a_line():
    fight = shotgun(raider={"at": [7, 5]}, near={"at": [8, 5]})
    refusal(fight, {"do": "attack", "direction": "E"})
    fight.do({"do": "reload", "load": "breath"})
    spray(fight)
    assert lost(fight) == {"raider": 4}


def test_load_one_can_take_the_weapons_line_away():
    fight = scene("Line 9", gun={"loads": ["slug"]}, loads=LOADS, raider=creature(8, 5), near=creature(9, 5))
    shoot(fight)
    assert lost(fight) == {"raider": 14}


@pytest.mark.parametrize(("x", "rules", "scattered"), [(17, {}, 5), (18, {}, None), (18, {"close_range": 16}, 5)])
def test_scatter_trigger_needs_the_struck_creature_within_close_range(x, rules, scattered):
    fight = pair(gun={"range": "long"}, rules=rules, raider={"at": [x, 5]}, near={"at": [x + 1, 5]})
    shoot(fight)
    assert lost(fight).get("near") == scattered


def test_scatter_trigger_measures_to_the_blocker_that_was_struck():
    fight = pair(gun={"range": "long"}, raider={"at": [30, 5]}, near={"at": [6, 6]}, guard=creature(6, 5))
    shoot(fight, 11)
    assert lost(fight) == {"guard": 10, "near": 5}


@pytest.mark.parametrize(
    ("needs_damage", "armor", "hardness", "hit", "scattered"),
    [
        (True, {"physical": 9}, 0, 15, 5),
        (True, {"physical": 10}, 0, 15, None),
        (True, {"physical": 9, "dr": 1}, 0, 15, None),
        (True, {"physical": 10}, 0, 20, 5),  # The crit dice deal the damage.
        (False, {"physical": 10}, 0, 15, 5),
        (False, {}, 10, 15, None),
        (False, {}, 0, 14, None),
    ],
)
def test_scatter_trigger_needs_damage_or_with_the_switch_off_a_hit_past_cover(
    needs_damage, armor, hardness, hit, scattered
):
    fight = pair(
        rules={"scatter_needs_damage": needs_damage},
        raider={"armor": armor},
        cover={"door": full(5, 5, hardness=hardness)},
    )
    commit = shoot(fight, hit)
    assert (lost(fight).get("near"), bool(events(commit, "HitRolled", target="near"))) == (scattered, bool(scattered))


def test_scatter_trigger_is_not_met_by_spread_damage():
    fight = pair("Spread 50", raider={"armor": {"torso": {"physical": 10}}})
    shoot(fight, dice={"spread": [ARM]})
    assert lost(fight) == {"raider": 5}


def test_scatter_trigger_counts_damage_to_the_dying():
    fight = pair(raider={"hp": 0, "max_hp": 30})
    shoot(fight)
    assert lost(fight) == {"near": 5}


def test_scatter_area_is_the_8_tiles_around_friends_included_and_does_not_chain():
    ring = {f"at_{x}_{y}": creature(x, y, side="party") for x in (7, 8, 9) for y in (4, 5, 6) if (x, y) != (8, 5)}
    fight = scene("Scatter", vera={"side": "party"}, raider=creature(8, 5), beyond=creature(10, 5), **ring)
    shoot(fight)
    assert lost(fight) == {"raider": 10, **dict.fromkeys(ring, 5)}


@pytest.mark.parametrize(("switch", "hurt"), [(False, {"raider": 10}), (True, {"raider": 10, "vera": 5})])
def test_scatter_area_spares_the_shooter_unless_the_switch_is_on(switch, hurt):
    fight = scene("Scatter", rules={"scatter_hits_shooter": switch}, raider=creature(3, 5))
    shoot(fight)
    assert lost(fight) == hurt


def test_scatter_area_around_a_blocker_can_catch_the_intended_target():
    fight = pair(guard=creature(7, 5))
    shoot(fight, 11)
    assert lost(fight) == {"guard": 10, "raider": 5}


def test_scatter_area_catches_the_dying_and_the_hidden_but_not_the_dead():
    fight = pair(near={"hidden": True}, dying=creature(8, 4, hp=0, max_hp=30), dead=creature(8, 6))
    gm(fight, "kill", "dead")
    assert sorted(each(shoot(fight), "DamageApplied", "target")) == ["dying", "near", "raider"]


def test_scatter_area_and_share_are_settings():
    fight = pair(rules={"scatter_radius": 2, "scatter_percent": 75}, near={"at": [10, 7]}, beyond=creature(11, 5))
    shoot(fight)
    assert lost(fight) == {"raider": 10, "near": 7}


def test_scatter_damage_is_half_of_each_portion_after_cover_before_armour_without_crit():
    cover = {"door": full(5, 5, hardness=3, energy_resistance=1)}
    fight = pair(
        damage=["12", "8 energy", "8 rads"], cover=cover, raider={"armor": {"physical": 4, "energy": 4, "dr": 50}}
    )
    shoot(fight, 20, dice={"crit": [5]})
    assert (lost(fight)["near"], sheet(fight, "near")["rads"]) == (9 // 2 + 7 // 2, 0)


@pytest.mark.parametrize(("face", "scattered"), [(11, None), (12, 5)])
def test_scatter_hit_rolls_with_the_primarys_modifiers_less_the_called_shot(face, scattered):
    fight = pair(vera={"bonus": 4, "statuses": {"fear": 1}}, near={"evasion": 14})
    commit = shoot(fight, 19, called="head", modifier=1, dice={"hit:near": face})
    assert each(commit, "HitRolled", "total") == [19 + 3 - 9, face + 3]
    assert lost(fight).get("near") == scattered


def test_scatter_hit_takes_the_primarys_range_penalty_not_its_own():
    fight = pair(raider={"at": [17, 5]}, near={"at": [18, 5]})
    assert each(shoot(fight), "HitRolled", "total") == [15, 15]


@pytest.mark.parametrize(("face", "evasion", "scattered"), [(20, 20, None), (20, 19, 5), (1, 0, 5)])
def test_scatter_hit_20_and_1_are_plain_numbers(face, evasion, scattered):
    fight = pair(near={"evasion": evasion})
    shoot(fight, dice={"hit:near": face})
    assert lost(fight).get("near") == scattered


def test_scatter_hit_is_glancing_at_a_random_limb_with_its_own_armour_and_the_effects():
    fight = pair(
        "Bleed 2", "Piercing 1", damage=20, near={"evasion": 0, "armor": {"left_arm": {"physical": 3, "dr": 25}}}
    )
    shoot(fight, called="torso", dice={"location:near": ARM})
    assert (lost(fight)["near"], limbs_lost(fight, "near")) == (6, {"left_arm": 3})  # (10 - 2) x 75%
    assert stacks(fight, "near") == {"bleed": 2}


def test_scatter_hit_has_no_creature_cover():
    fight = pair(rules={"scatter_radius": 2}, far=creature(10, 5))
    shoot(fight, dice={"hit:near": 2, "hit:far": 11})
    assert lost(fight) == {"raider": 10, "far": 5}


@pytest.mark.parametrize(
    ("cover", "location", "evasion", "damage"),
    [
        (wall((8, 6), (9, 6)), TORSO, 14, 3),
        (wall((8, 6), (9, 6), "half"), TORSO, 12, 5),
        (wall((8, 6), (9, 6), "half"), LEG, 12, 3),
        (full(7, 6), TORSO, 10, 5),  # Between the shooter and the neighbour, but not the primary and the neighbour.
    ],
)
def test_scatter_hit_judges_cover_from_the_primarys_tile(cover, location, evasion, damage):
    fight = pair(near={"at": [8, 6]}, cover={"thing": cover | {"hardness": 2}})
    commit = shoot(fight, dice={"location:near": location})
    assert (one(commit, "HitRolled", target="near")["difficulty"], lost(fight)["near"]) == (evasion, damage)


def test_scatter_hit_that_cover_stops_has_no_effects():
    fight = pair("Bleed 1", cover={"door": wall((9, 5), (9, 6), hardness=5)})
    shoot(fight)
    assert (lost(fight), having(fight, "bleed")) == ({"raider": 10}, {"raider"})


@pytest.mark.parametrize(("percent", "x", "extra"), [(50, 8, 5), (25, 8, 2), (100, 8, 11), (50, 90, 5)])
def test_spread_hit_strikes_a_second_limb_glancing_at_any_range(percent, x, extra):
    fight = scene(f"Spread {percent}", "Bleed 1", damage=11, gun={"range": "extreme"}, raider=creature(x, 5, evasion=0))
    shoot(fight, dice={"spread": [ARM]})
    assert (lost(fight), limbs_lost(fight)) == ({"raider": 11 + extra}, {"torso": 11, "left_arm": extra // 2})
    assert stacks(fight, "raider") == {"bleed": 1}


@pytest.mark.parametrize("called", [None, "torso"])
def test_spread_hit_rerolls_while_the_limb_matches(called):
    commit = shoot(scene("Spread 50"), called=called, dice={"spread": [3, 8, HEAD]})
    assert each(commit, "DamageApplied", "limb") == ["torso", "head"]


def test_spread_hit_meets_its_own_armour_and_no_crit_dice():
    fight = scene(
        "Spread 50", damage=20, raider=creature(8, 5, armor={"physical": 20, "head": {"physical": 2, "dr": 50}})
    )
    assert each(shoot(fight, 20, dice={"spread": [HEAD], "crit": [3]}), "DamageApplied", "amount") == [3, 4]


@pytest.mark.parametrize(
    ("first", "second", "amounts", "left"), [(TORSO, LEG, [10, 5], 20), (LEG, TORSO, [6, 3], 14), (LEG, 20, [6, 3], 14)]
)
def test_spread_hit_starts_from_what_passed_cover_and_meets_no_more(first, second, amounts, left):
    fight = scene("Spread 50", cover={"crate": half(7, 5, hardness=4, durability=20)})
    assert each(shoot(fight, 15, first, dice={"spread": [second]}), "DamageApplied", "amount") == amounts
    assert durability(fight) == {"crate": left}


def test_spread_hit_needs_a_hit_that_is_not_stopped():
    fight = scene("Spread 50", cover={"crate": half(7, 5, hardness=10)})
    shoot(fight, 15, LEG, dice={"spread": [TORSO]})
    assert lost(fight) == {}


def test_spread_hit_and_scatter_both_happen_but_only_the_primary_takes_spread():
    fight = pair("Spread 30")
    shoot(fight)
    assert lost(fight) == {"raider": 13, "near": 5}


def test_milestone_shotgun_breach_and_clear_exposes_everyone_hit():
    fight = pair("Shotgun", vera={"milestones": ["breach_and_clear"]}, missed=creature(8, 6))
    shoot(fight, dice={"hit:missed": 10})
    assert having(fight, "exposed") == {"raider", "near"}


def test_milestone_shotgun_needs_the_shotgun_tag():
    fight = pair(vera={"milestones": ["breach_and_clear", "shockwave", "clear_the_room"]})
    commit = shoot(fight)
    assert events(commit, "ComposureRolled") == events(commit, "StatusApplied") == []


def test_milestone_shotgun_shockwave_is_one_check_against_knockback_and_prone():
    fight = pair("Shotgun", vera={"milestones": ["shockwave"]}, near={"at": [8, 6]})
    commit = shoot(fight, dice={"shockwave:raider": 12, "shockwave:near": 13})
    assert len(events(commit, "ComposureRolled")) == 2
    assert (where(fight, "raider"), where(fight, "near"), having(fight, "prone")) == ((9, 5), (8, 6), {"raider"})


def test_milestone_shotgun_shockwave_pushes_a_scatter_victim_away_from_the_primary():
    fight = pair("Shotgun", vera={"milestones": ["shockwave"]}, near={"at": [8, 6]})
    shoot(fight, dice={"shockwave:raider": 20, "shockwave:near": 1})
    assert where(fight, "near") == (8, 7)


def test_milestone_shotgun_clear_the_room_is_a_check_against_fear():
    fight = pair("Shotgun", vera={"milestones": ["clear_the_room"]})
    shoot(fight, dice={"fear:raider": 13, "fear:near": 12})
    assert having(fight, "fear") == {"near"}


def test_milestone_shotgun_does_nothing_on_a_stopped_hit():
    fight = pair("Shotgun", vera={"milestones": ["breach_and_clear"]}, cover={"door": full(5, 5, hardness=10)})
    shoot(fight)
    assert having(fight, "exposed") == set()


def test_milestone_shotgun_is_no_weapon_effect_so_needs_no_damage():
    fight = pair(
        "Shotgun",
        "Bleed 1",
        rules={"effects_need_damage": True},
        vera={"milestones": ["breach_and_clear"]},
        raider={"armor": {"physical": 10}},
    )
    shoot(fight)
    assert stacks(fight, "raider") == {"exposed": 1}
