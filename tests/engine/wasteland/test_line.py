import pytest

from tests.engine.wasteland.scenes import (
    ARM,
    HEAD,
    brush,
    durability,
    each,
    end,
    fires,
    full,
    gm,
    half,
    having,
    light,
    limbs_lost,
    lost,
    move,
    one,
    scene,
    spray,
    throw,
    wall,
    where,
)
from tests.support import creature, events, refusal, sheet, stacks, state

STEPS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}


def flamer(*tags, damage="10 energy", **parts):
    return scene("Line 8", *tags, damage=damage, **parts)


def crowd(tiles):
    return {f"at_{x}_{y}": creature(x, y) for x, y in tiles}


def crate(x=5, y=5, **figures):
    return {"crate": half(x, y, **{"energy_resistance": 3, "flammable": True, "durability": 20, **figures})}


@pytest.mark.parametrize("direction", STEPS)
def test_line_area_is_x_tiles_in_one_of_8_directions(direction):
    dx, dy = STEPS[direction]
    fight = scene("Line 3", "Ignite 1", vera={"at": [20, 20]})
    spray(fight, direction)
    assert set(fires(fight)) == {(20 + dx * n, 20 + dy * n) for n in (1, 2, 3)}


def test_line_area_is_one_tile_wide_and_ends_at_its_length():
    fight = flamer(last=creature(10, 5), beyond=creature(11, 5), beside=creature(5, 6), behind=creature(1, 5))
    spray(fight)
    assert lost(fight) == {"last": 10}


def test_line_area_ends_at_the_edge_of_the_board():
    fight = flamer("Ignite 1")
    spray(fight, "NW")
    assert set(fires(fight)) == {(1, 4), (0, 3)}


def test_line_area_costs_normal_ap_and_one_unit_of_ammunition():
    fight = flamer(gun={"magazine": 5}, vera={"ap": 7}, a=creature(4, 5), b=creature(5, 5))
    spray(fight)
    assert (sheet(fight, "vera")["ap"], sheet(fight, "vera")["ammo"]) == (4, {"gun": 4})


@pytest.mark.parametrize(
    "fields",
    [{"direction": "E", "called": "head"}, {"direction": "E", "burst": True}, {"target": "raider"}, {"at": [8, 5]}, {}],
)
def test_line_area_has_no_called_shot_burst_or_single_target(fields):
    refusal(flamer(gun={"fire_rate": 2}), {"do": "attack", **fields})


@pytest.mark.parametrize(
    ("direction", "cover", "length"),
    [
        ("E", {"a": full(6, 5)}, 3),
        ("E", {"a": wall((6, 0), (6, 9))}, 3),
        ("E", {"a": wall((3, 5), (9, 5))}, 8),
        ("E", {"a": half(6, 5)}, 8),
        ("E", {"a": wall((6, 0), (6, 9), "half")}, 8),
        ("E", {"a": full(6, 5, flammable=True)}, 8),
        ("E", {"a": wall((6, 0), (6, 9), flammable=True)}, 8),
        ("E", {"a": full(4, 5, flammable=True), "b": full(6, 5)}, 3),
        ("SE", {"a": full(5, 8)}, 2),
        ("SE", {"a": full(5, 7)}, 8),
        ("SE", {"a": full(5, 7), "b": full(4, 8)}, 2),
        ("SE", {"a": full(5, 7), "b": half(4, 8)}, 8),
        ("SE", {"a": wall((5, 0), (5, 20))}, 2),
        ("SE", {"a": wall((5, 0), (5, 8)), "b": wall((5, 8), (5, 20))}, 2),
        ("SE", {"a": wall((5, 0), (5, 8))}, 8),
        ("SE", {"a": full(5, 7, flammable=True), "b": full(4, 8)}, 8),  # In a pinch the first listed counts.
        ("SE", {"b": full(4, 8), "a": full(5, 7, flammable=True)}, 2),
    ],
)
def test_line_blocked_by_full_cover_that_is_not_flammable(direction, cover, length):
    dx, dy = STEPS[direction]
    tiles = one(spray(flamer(cover=cover), direction), "AreaCovered")["tiles"]
    assert tiles == [[2 + dx * n, 5 + dy * n] for n in range(1, length + 1)]


def test_line_blocked_at_once_is_still_an_attack_and_leaves_the_barrier_whole():
    fight = flamer("Ignite 2", gun={"magazine": 5}, vera={"ap": 7}, cover={"door": full(3, 5, durability=1)})
    spray(fight)
    assert (sheet(fight, "vera")["ap"], sheet(fight, "vera")["ammo"]) == (4, {"gun": 4})
    assert (lost(fight), fires(fight), durability(fight)) == ({}, {}, {"door": 1})


def test_line_hit_rolls_against_each_nearest_first_unscreened_by_bodies():
    fight = flamer(far=creature(9, 5), near=creature(3, 5), mid=creature(6, 5))
    commit = spray(fight, dice={"hit:near": 11, "hit:mid": 10, "hit:far": 11})
    assert (each(commit, "HitRolled", "target"), lost(fight)) == (["near", "mid", "far"], {"near": 10, "far": 10})


def test_line_hit_has_no_range_penalty_and_no_concealment():
    fight = scene(
        "Line 40", cover={"crate": half(39, 5)}, vera={"bonus": 2}, raider=creature(40, 5, statuses={"exposed": 1})
    )
    roll = one(spray(fight, modifier=1), "HitRolled")
    assert (roll["total"], roll["difficulty"]) == (18, 8)


def test_line_hit_each_roll_can_crit_or_fail():
    fight = flamer(a=creature(4, 5, evasion=40), b=creature(5, 5), c=creature(6, 5), d=creature(7, 5, evasion=0))
    spray(fight, dice={"hit:a": 20, "crit:a": [6, 1], "hit:c": 20, "crit:c": [2], "hit:d": 1})
    assert lost(fight) == {"a": 17, "b": 10, "c": 12}


def test_line_hit_rolls_damage_once_and_limb_armour_and_glancing_for_each():
    fight = flamer(damage="1d10 energy", a=creature(4, 5, evasion=4), b=creature(5, 5, armor={"energy": 2, "dr": 25}))
    spray(fight, dice={"damage": [8, 1], "location:a": HEAD, "location:b": ARM})
    assert lost(fight) == {"a": 8, "b": 4}
    assert (limbs_lost(fight, "a"), limbs_lost(fight, "b")) == ({"head": 8}, {"left_arm": 2})


def test_line_hit_knocks_nobody_into_a_second_hit():
    fight = flamer("Knockback", raider=creature(4, 5))
    spray(fight, dice={"knockback:raider": 1})
    assert (lost(fight), where(fight, "raider")) == ({"raider": 10}, (5, 5))


@pytest.mark.parametrize(
    "cover",
    [half(5, 5), full(5, 5, flammable=True), wall((5, 0), (5, 9), "half"), wall((5, 0), (5, 9), flammable=True)],
)
@pytest.mark.parametrize(("damage", "through"), [("10 energy", 7), ("10", 4)])
def test_line_cover_attenuates_for_everyone_beyond_whatever_the_limb(cover, damage, through):
    cover = {"thing": cover | {"energy_resistance": 3, "hardness": 6}}
    fight = flamer(damage=damage, cover=cover, before=creature(4, 5), past=creature(6, 5), far=creature(10, 5))
    spray(fight, dice={"location:far": HEAD})
    assert lost(fight) == {"before": 10, "past": through, "far": through}


def test_line_cover_adds_up_and_can_stop_a_hit():
    cover = {
        "one": half(4, 5, energy_resistance=6, durability=20),
        "two": half(6, 5, energy_resistance=4, durability=20),
    }
    fight = flamer("Shock 1", cover=cover, a=creature(5, 5), b=creature(7, 5))
    spray(fight, dice={"hit:b": 20})
    assert (lost(fight), having(fight, "shock"), durability(fight)) == ({"a": 4}, {"a"}, {"one": 16, "two": 20})


def test_line_cover_of_no_height_shelters_nobody():
    fight = flamer(cover={"weeds": brush(5, 5, energy_resistance=3)})
    spray(fight)
    assert lost(fight) == {"raider": 10}


def test_line_cover_that_is_destroyed_still_attenuates_for_everyone():
    fight = flamer(cover=crate(durability=1), a=creature(6, 5), b=creature(7, 5))
    spray(fight)
    assert (lost(fight), durability(fight)) == ({"a": 7, "b": 7}, {})


def test_line_cover_is_not_worn_when_nobody_beyond_it_is_hit():
    fight = flamer(cover=crate())
    spray(fight, dice={"hit:raider": 2})
    assert durability(fight) == {"crate": 20}


def test_line_flammable_cover_attenuates_once_and_then_burns():
    fight = flamer("Burn 2", cover=crate())
    assert [one(spray(fight), "DamageApplied")["amount"] for _ in range(2)] == [7, 10]
    assert (state(fight)["cover"]["crate"]["burning"], fires(fight)) == (2, {})


@pytest.mark.parametrize(
    ("tag", "cover", "burning"),
    [
        ("Burn 2", brush(5, 5), 2),
        ("Burn 2", wall((5, 0), (5, 9), flammable=True), 2),
        ("Burn 2", full(10, 5, flammable=True), 2),
        ("Burn 2", half(11, 5, flammable=True), 0),
        ("Burn 2", half(5, 6, flammable=True), 0),
        ("Burn 2", half(5, 5), 0),
        ("Ignite 2", half(5, 5, flammable=True), 0),
    ],
)
def test_line_flammable_things_along_it_are_lit_by_burn_hit_or_miss(tag, cover, burning):
    fight = flamer(tag, cover={"thing": cover})
    spray(fight, dice={"hit:raider": 2})
    assert state(fight)["cover"]["thing"]["burning"] == burning


def test_line_flammable_cover_burns_down_each_time_the_order_returns():
    fight = flamer("Burn 3", cover=crate(durability=6), raider=creature(8, 9))
    spray(fight)
    for left in ({"crate": 6}, {"crate": 3}, {"crate": 3}, {}):
        end(fight)
        assert durability(fight) == left


def test_line_flammable_cover_that_is_put_out_stops_burning_and_attenuates_again():
    fight = flamer("Burn 3", cover=crate())
    spray(fight)
    gm(fight, "set", "crate", values={"burning": 0})
    end(fight, 2)
    assert (durability(fight), one(spray(fight), "DamageApplied")["amount"]) == ({"crate": 13}, 7)


def test_line_flammable_cover_that_burns_still_shelters_from_bullets():
    fight = scene(cover={"door": full(5, 5, hardness=3, flammable=True, burning=2)})
    fight.do({"do": "attack", "target": "raider", "dice": {"hit": 15}})
    assert lost(fight) == {"raider": 7}


def test_line_flammable_cover_without_durability_burns_on():
    fight = flamer("Burn 3", cover=crate(durability=None))
    spray(fight)
    end(fight, 6)
    assert state(fight)["cover"]["crate"]["burning"] == 3


def test_line_ignite_burns_the_lines_tiles_for_x_rounds_hit_or_miss():
    fight = flamer("Ignite 2", cover={"pillar": full(6, 5)}, raider=creature(4, 5))
    spray(fight, dice={"hit:raider": 1})
    assert (fires(fight), stacks(fight, "raider")) == ({(3, 5): 2, (4, 5): 2, (5, 5): 2}, {})
    for rounds in ({2}, {1}, {1}, set()):
        end(fight)
        assert set(fires(fight).values()) == rounds


@pytest.mark.parametrize(
    ("milestones", "rules", "rows"),
    [
        ([], {}, []),
        (["suppressing_fire"], {}, [4, 5, 6]),
        (["heavy_ordnance"], {}, [4, 5, 6]),
        (["suppressing_fire"], {"suppression_width": 5}, [3, 4, 5, 6, 7]),
        (["suppressing_fire"], {"suppression_width": 1}, [5]),
    ],
)
def test_line_suppression_is_a_corridor_3_wide_while_damage_stays_1_wide(milestones, rules, rows):
    others = crowd((x, y) for x in range(2, 6) for y in range(2, 9) if (x, y) != (2, 5))
    fight = scene("Line 2", vera={"milestones": milestones}, rules=rules, **others)
    spray(fight, dice={"hit:at_3_5": 2})
    assert having(fight, "suppressed") == {f"at_{x}_{y}" for x in (3, 4) for y in rows}
    assert lost(fight) == {"at_4_5": 10}


def test_line_suppression_on_a_diagonal_takes_the_tiles_that_touch_both():
    others = crowd((x, y) for x in range(1, 6) for y in range(4, 9) if (x, y) != (2, 5))
    fight = scene("Line 2", vera={"milestones": ["suppressing_fire"]}, **others)
    spray(fight, "SE")
    assert having(fight, "suppressed") == set(crowd([(3, 6), (3, 5), (2, 6), (4, 7), (4, 6), (3, 7)]))


def test_line_suppression_ends_where_the_line_is_blocked():
    fight = flamer(
        vera={"milestones": ["suppressing_fire"]}, cover={"pillar": full(6, 5)}, a=creature(5, 6), b=creature(6, 6)
    )
    spray(fight)
    assert having(fight, "suppressed") == {"a"}


@pytest.mark.parametrize(
    ("milestone", "rules", "suppressed"),
    [
        ("heavy_ordnance", {}, "ab"),
        ("suppressing_fire", {}, ""),
        ("heavy_ordnance", {"blast_suppression_multiple": 3}, "abc"),
    ],
)
def test_line_suppression_by_heavy_ordnance_covers_twice_a_blasts_radius(milestone, rules, suppressed):
    fight = scene(
        "Blast 2",
        gun={"fuse": 0},
        vera={"milestones": [milestone]},
        rules=rules,
        a=creature(12, 5),
        b=creature(14, 9),
        c=creature(15, 5),
    )
    throw(fight)
    assert (having(fight, "suppressed"), lost(fight)) == (set(suppressed), {"a": 10})


@pytest.mark.parametrize(("rules", "burn"), [({}, 1), ({"ground_burn": 3}, 3)])
def test_ground_burning_gives_1_burn_on_entering_at_most_once_a_turn(rules, burn):
    fight = scene(rules=rules)
    light(fight, (3, 5), (4, 5), (5, 5))
    fight.do({"do": "move", "path": [[3, 5], [4, 5]]})
    move(fight, 5, 5)
    assert stacks(fight, "vera") == {"burn": burn}


def test_ground_burning_gives_1_burn_on_starting_a_turn_and_no_more_that_turn():
    fight = scene()
    light(fight, (8, 5), (9, 5))
    assert stacks(fight, "raider") == {}
    end(fight)
    move(fight, 9, 5)
    assert stacks(fight, "raider") == {"burn": 1}
    end(fight, 2)
    assert (stacks(fight, "raider"), lost(fight)) == ({"burn": 1}, {"raider": 1})


def test_ground_burning_burns_again_in_another_creatures_turn():
    fight = scene("Knockback")
    light(fight, (9, 5))
    fight.do({"do": "attack", "target": "raider", "dice": {"hit": 15, "knockback:raider": 1}})
    end(fight)
    assert stacks(fight, "raider") == {"burn": 2}


@pytest.mark.parametrize("verb", ["kill", "remove", "hide"])
def test_ground_burning_counts_down_at_its_place_even_if_the_lighter_is_gone(verb):
    fight = flamer(
        "Ignite 2", "Burn 3", cover=crate(), vera={"initiative": 5}, a=creature(8, 8, initiative=9), b=creature(9, 9)
    )
    end(fight)
    spray(fight)
    end(fight)
    gm(fight, verb, "vera")
    for turn, rounds, left in (("a", 2, 20), ("b", 1, 17), ("a", 1, 17), ("b", None, 14)):
        end(fight)
        assert (state(fight)["turn"], fires(fight).get((3, 5)), durability(fight)["crate"]) == (turn, rounds, left)


def test_ground_burning_lit_out_of_turn_counts_from_the_turn_it_was_lit_in():
    fight = flamer("Ignite 1", raider=creature(8, 9))
    end(fight)
    spray(fight, force=True)
    end(fight)
    assert fires(fight)[3, 5] == 1
    end(fight)
    assert fires(fight) == {}


@pytest.mark.parametrize(
    ("first", "second", "by", "turns"), [(3, 1, "vera", 5), (2, 2, "cass", 4), (1, 3, "cass", 6), (2, 1, "vera", 3)]
)
def test_ground_burning_lit_again_keeps_the_later_end_and_its_cause(first, second, by, turns):
    fight = flamer(f"Ignite {first}", cass=creature(5, 2))
    fight.do({"do": "add_weapon", "id": "torch", "sheet": {"damage": 1, "tags": ["Line 5", f"Ignite {second}"]}})
    gm(fight, "set", "cass", values={"weapons": ["torch"]})
    spray(fight)
    end(fight)
    spray(fight, "S", by="cass")
    end(fight, turns - 1)
    assert [fire["by"] for fire in state(fight)["burning"] if fire["at"] == [5, 5]] == [by]
    end(fight)
    assert (5, 5) not in fires(fight)


def test_ground_burning_that_is_doused_burns_nobody():
    fight = scene()
    light(fight, (8, 5))
    fight.do({"do": "douse", "at": [8, 5]})
    assert events(end(fight), "StatusApplied") == []


def test_line_hit_knocks_back_nearest_first_so_a_creature_with_another_behind_it_stays():
    fight = flamer("Knockback", a=creature(4, 5), b=creature(5, 5))
    spray(fight, dice={"knockback:a": 1, "knockback:b": 1})
    assert (where(fight, "a"), where(fight, "b")) == ((4, 5), (6, 5))
