import pytest

from tests.engine.wasteland.scenes import (
    LIMBS,
    brush,
    durability,
    each,
    end,
    fires,
    full,
    gm,
    half,
    having,
    limbs_lost,
    lost,
    move,
    one,
    scene,
    shoot,
    throw,
    wall,
    where,
)
from tests.support import creature, events, refusal, sheet, stacks, state


def rocket(*tags, radius=3, damage=20, **parts):
    """A blast with no fuse. By default the raider is two tiles west of where `throw` aims."""
    return scene(f"Blast {radius}", *tags, damage=damage, gun={"fuse": 0}, **parts)


def landed(commit):
    return tuple(one(commit, "ExplosiveDetonated")["at"])


def arm(fight, id, weapon, **figures):
    fight.do({"do": "add_weapon", "id": weapon, "sheet": figures})
    gm(fight, "set", id, values={"weapons": [*sheet(fight, id)["weapons"], weapon]})


@pytest.mark.parametrize(
    "fields",
    [{"target": "raider"}, {"direction": "E"}, {"at": [8, 5], "called": "head"}, {"at": [8, 5], "burst": True}],
)
def test_blast_throw_aims_at_a_tile_never_a_creature(fields):
    refusal(rocket(), {"do": "attack", **fields})


@pytest.mark.parametrize(
    ("distance", "per", "rules", "difficulty"),
    [
        (15, 0, {}, 15),
        (15, 4, {}, 15),
        (16, 0, {}, 25),
        (16, 3, {}, 22),
        (16, -3, {}, 25),
        (31, 9, {}, 30),
        (61, 0, {}, 45),
        (31, 0, {"throw_difficulty": 12, "throw_band_penalty": 4}, 20),
    ],
)
def test_blast_throw_must_exceed_the_throw_difficulty(distance, per, rules, difficulty):
    fight = rocket(rules=rules, vera={"special": {"per": per}, "bonus": 2}, raider=creature(50, 50))
    tie, over = (throw(fight, (2 + distance, 5), 10, modifier=difficulty - 12 + n) for n in (0, 1))
    assert (len(events(tie, "AttackDeviated")), landed(over)) == (1, (2 + distance, 5))


def test_blast_throw_20_succeeds_outright_with_no_crit_dice():
    fight = rocket()
    assert landed(throw(fight, hit=20, modifier=-30, dice={"crit": [5]})) == (10, 5)
    assert lost(fight) == {"raider": 20}


def test_blast_throw_1_fails_outright_and_drifts_one_tile_if_the_total_was_enough():
    assert landed(throw(rocket(), hit=1, modifier=30, dice={"drift": 3})) == (11, 5)


def test_blast_throw_suffers_from_fear():
    assert one(throw(rocket(vera={"statuses": {"fear": 1}})), "HitRolled")["total"] == 17


@pytest.mark.parametrize(
    ("face", "at"), list(enumerate([(10, 4), (11, 4), (11, 5), (11, 6), (10, 6), (9, 6), (9, 5), (9, 4)], 1))
)
def test_blast_drift_goes_north_on_a_1_then_clockwise(face, at):
    assert landed(throw(rocket(), hit=15, dice={"drift": face})) == at


@pytest.mark.parametrize(
    ("hit", "rules", "tiles"),
    [
        (15, {}, 1),
        (11, {}, 1),
        (10, {}, 2),
        (6, {}, 2),
        (5, {}, 3),
        (15, {"drift_tiles": 3}, 3),
        (9, {"drift_margin": 2}, 4),
    ],
)
def test_blast_drift_adds_a_tile_for_every_full_5_missed_by(hit, rules, tiles):
    assert landed(throw(rocket(rules=rules), hit=hit, dice={"drift": 3})) == (10 + tiles, 5)


@pytest.mark.parametrize(
    ("parts", "x"),
    [
        ({"cover": {"a": full(13, 5)}}, 12),
        ({"cover": {"a": full(11, 5, flammable=True)}}, 10),
        ({"cover": {"a": wall((12, 0), (12, 9))}}, 11),
        ({"cover": {"a": half(11, 5)}}, 13),
        ({"cover": {"a": half(13, 5)}}, 13),
        ({"raider": creature(11, 5)}, 13),
        ({"size": 12}, 11),
    ],
)
def test_blast_drift_stops_short_of_full_cover_and_the_edge(parts, x):
    assert landed(throw(rocket(**parts), hit=5, dice={"drift": 3})) == (x, 5)


def test_blast_drift_cannot_slip_through_a_pinch():
    fight = rocket(cover={"a": full(12, 6), "b": full(11, 7)})
    assert landed(throw(fight, hit=5, dice={"drift": 4})) == (11, 6)


@pytest.mark.parametrize(("parts", "turns"), [({}, 3), ({"gun": {"fuse": 2}}, 5), ({"rules": {"fuse": 2}}, 5)])
def test_blast_fuse_goes_off_as_the_throwers_next_turn_ends(parts, turns):
    fight = scene("Blast 2", damage="1d10", **parts)
    throw(fight, dice={"damage": [1]})
    end(fight, turns - 1)
    assert lost(fight) == {}
    end(fight, dice={"damage": [7]})
    assert (lost(fight), state(fight)["explosives"]) == ({"raider": 7}, {})


def test_blast_fuse_thrown_out_of_turn_goes_off_as_the_throwers_next_turn_ends():
    fight = scene("Blast 2")
    end(fight)
    throw(fight, force=True)
    end(fight)
    assert lost(fight) == {}
    end(fight)
    assert lost(fight) == {"raider": 10}


def test_blast_fuse_catches_whoever_is_there_when_it_goes_off():
    fight = scene("Blast 2")
    throw(fight)
    end(fight)
    move(fight, 7, 5)
    end(fight)
    move(fight, 9, 5)
    end(fight)
    assert lost(fight) == {"vera": 10}


def test_blast_fuse_due_together_go_off_in_the_order_thrown():
    fight = scene("Blast 0")
    tiles = [[x, 9] for x in range(14, 2, -1)]
    for tile in tiles:
        throw(fight, tile)
    assert each(end(fight, 3), "ExplosiveDetonated", "at") == tiles


@pytest.mark.parametrize("verb", ["kill", "remove"])
def test_blast_fuse_of_a_thrower_who_is_gone_goes_off_as_their_place_passes(verb):
    fight = scene("Blast 2", vera={"initiative": 5}, a=creature(8, 5, initiative=9), b=creature(20, 20))
    end(fight)
    throw(fight)
    end(fight)
    gm(fight, verb, "vera")
    assert events(end(fight), "ExplosiveDetonated") == []
    assert (one(end(fight), "DamageApplied")["by"], state(fight)["turn"]) == ("vera", "b")


def test_blast_fuse_of_a_thrower_killed_on_the_turn_it_is_due_goes_off_as_that_turn_ends():
    fight = scene("Blast 2")
    throw(fight)
    end(fight, 2)
    gm(fight, "kill", "vera")
    if state(fight)["turn"] == "vera":
        end(fight)
    assert (lost(fight)["raider"], state(fight)["turn"]) == (10, "raider")


def test_blast_fuse_a_mine_is_placed_on_an_adjacent_tile_with_no_roll_and_waits():
    fight = scene("Mine", "Blast 1", damage="1d10", raider=creature(4, 5))
    refusal(fight, {"do": "attack", "at": [4, 6]})
    refusal(fight, {"do": "attack", "at": [2, 5]})
    assert events(throw(fight, (3, 6), hit=1), "HitRolled") == []
    end(fight, 5)
    move(fight, 4, 6)
    assert lost(fight) == {}
    move(fight, 3, 6, dice={"damage": [7]})
    assert (lost(fight), state(fight)["explosives"]) == ({"vera": 7, "raider": 7}, {})


def test_blast_fuse_a_mine_ends_the_move_of_a_creature_that_it_leaves_dying():
    fight = scene("Mine", "Blast 0", damage=30, vera={"ap": 9})
    throw(fight, (3, 5))
    fight.do({"do": "move", "path": [[3, 5], [4, 5], [5, 5]]})
    assert (where(fight, "vera"), sheet(fight, "vera")["dying"]) == ((3, 5), True)


def test_blast_fuse_a_mine_goes_off_under_a_creature_knocked_onto_it():
    fight = scene("Knockback", raider=creature(8, 5), cass=creature(10, 6))
    arm(fight, "cass", "trap", damage="1d6", tags=["Mine", "Blast 0", "Bleed 1"])
    throw(fight, (9, 5), by="cass", force=True)
    commit = shoot(fight, dice={"knockback:raider": 1, "damage": [4]})
    assert each(commit, "DamageApplied", "by") == ["vera", "cass"]
    assert (lost(fight), stacks(fight, "raider")) == ({"raider": 14}, {"bleed": 1})


def test_blast_fuse_one_mine_can_knock_a_creature_onto_another():
    fight = scene("Mine", "Blast 1", "Knockback", damage=4, vera={"at": [5, 6], "composure": 20}, raider=creature(5, 5))
    throw(fight, (4, 5))
    throw(fight, (6, 5))
    move(fight, 4, 5, dice={"knockback:raider": [1, 20]})
    assert (where(fight, "raider"), lost(fight), state(fight)["explosives"]) == ((6, 5), {"vera": 4, "raider": 8}, {})


def test_blast_area_catches_everyone_within_x_with_one_damage_roll_and_no_roll_to_hit():
    fight = rocket(
        "Bleed 1", radius=2, damage="1d10", on=creature(4, 5, evasion=99), corner=creature(6, 7), out=creature(7, 5)
    )
    commit = throw(fight, (4, 5), dice={"damage": [7, 1, 1]})
    assert (lost(fight), having(fight, "bleed")) == ({"vera": 7, "on": 7, "corner": 7}, {"vera", "on", "corner"})
    assert each(commit, "HitRolled", "target") == [None]


def test_blast_area_rolls_damage_even_if_it_catches_no_one():
    assert one(throw(rocket(radius=1, damage="1d10"), dice={"damage": [7]}), "DamageRolled")["total"] == 7


def test_blast_area_knocks_back_from_its_centre():
    fight = rocket("Knockback", raider=creature(8, 5), centre=creature(10, 5))
    throw(fight, dice={"knockback:raider": 1, "knockback:centre": 1})
    assert (where(fight, "raider"), where(fight, "centre")) == ((7, 5), (10, 5))


@pytest.mark.parametrize(
    ("cover", "dark"),
    [
        ({}, []),
        ({"a": half(11, 5)}, []),
        ({"a": full(11, 5)}, [(11, 5), (12, 4), (12, 5), (12, 6)]),
        ({"a": full(11, 5, durability=1)}, [(11, 5), (12, 4), (12, 5), (12, 6)]),
        ({"a": wall((12, 0), (12, 9))}, [(12, y) for y in range(3, 8)]),
    ],
)
def test_blast_area_ignites_every_tile_that_full_cover_does_not_hold_or_screen(cover, dark):
    fight = rocket("Ignite 2", radius=2, cover=cover)
    throw(fight)
    assert fires(fight) == {(x, y): 2 for x in range(8, 13) for y in range(3, 8) if (x, y) not in dark}


def test_blast_area_ignites_nothing_past_the_edge():
    fight = rocket("Ignite 1", radius=1)
    throw(fight, (0, 0))
    assert set(fires(fight)) == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_blast_area_lit_by_a_fuse_burns_for_its_whole_rounds():
    fight = scene("Blast 0", "Ignite 1")
    throw(fight)
    end(fight, 3)
    assert fires(fight) == {(10, 5): 1}
    end(fight)
    assert fires(fight) == {}


@pytest.mark.parametrize(
    ("cover", "rules", "damage"),
    [
        ([half(8, 5)], {}, 17),
        ([half(9, 5)], {}, 20),
        ([half(6, 5)], {}, 20),  # Between the thrower and the raider.
        ([brush(8, 5)], {}, 20),
        ([full(9, 5)], {}, 14),
        ([full(9, 5), half(8, 5)], {}, 11),
        ([full(9, 5), full(8, 5), wall((8, 0), (8, 9))], {}, 2),
        ([full(10, 5)], {}, 20),  # The blast's own tile.
        ([full(9, 5), half(8, 5)], {"blast_full_cover_multiple": 3}, 8),
    ],
)
def test_blast_cover_takes_off_its_rating_twice_if_full_and_adds_up(cover, rules, damage):
    fight = rocket(
        rules=rules, cover={f"c{n}": thing | {"hardness": 3} for n, thing in enumerate(cover)}, raider=creature(7, 5)
    )
    throw(fight)
    assert lost(fight) == {"raider": damage}


@pytest.mark.parametrize(
    ("cover", "shielded", "amounts"),
    [(half, 0, [9, 8, 10]), (half, 3, [9, 8, 7]), (full, 0, [8, 6, 10]), (full, 3, [8, 6, 4])],
)
def test_blast_cover_rates_each_type_and_rads_by_rad_shielded(cover, shielded, amounts):
    fight = rocket(
        damage=["10", "10 energy", "10 rads"],
        cover={"a": cover(9, 5, hardness=1, energy_resistance=2, rad_shielded=shielded)},
    )
    assert each(throw(fight), "DamageApplied", "amount") == amounts


def test_blast_cover_that_leaves_nothing_keeps_the_effects_off():
    fight = rocket("Embed 1", cover={"a": full(9, 5, hardness=10)})
    throw(fight)
    assert (lost(fight), stacks(fight, "raider")) == ({}, {})


def test_blast_cover_in_the_area_loses_durability_once_sheltering_or_not():
    cover = {
        "shelter": full(9, 5),
        "idle": half(13, 8),
        "centre": half(10, 5),
        "weeds": brush(10, 6),
        "fence": wall((12, 0), (12, 50)),
        "outside": half(14, 5),
        "far_fence": wall((15, 0), (15, 9)),
    }
    figures = {"hardness": 4, "energy_resistance": 9, "durability": 50}
    fight = rocket(
        damage=["10", "6 energy", "12 energy", "5 rads"],
        cover={id: thing | figures for id, thing in cover.items()},
        a=creature(8, 5),
        b=creature(7, 5),
    )
    throw(fight)
    assert durability(fight) == dict.fromkeys(cover, 50 - 6 - 0 - 3) | {"outside": 50, "far_fence": 50}


def test_blast_cover_shelters_everyone_even_as_it_is_destroyed():
    fight = rocket(cover={"a": full(9, 5, hardness=3, durability=17)}, raider=creature(8, 5), other=creature(7, 5))
    throw(fight)
    assert (lost(fight), durability(fight)) == ({"raider": 14, "other": 14}, {})


@pytest.mark.parametrize(
    ("cover", "damage"),
    [([], 14), ([half(8, 5)], 17), ([half(9, 5)], 14), ([full(8, 5)], 14), ([half(8, 5), full(9, 5)], 14)],
)
def test_blast_average_dt_leaves_out_the_legs_behind_half_cover_alone(cover, damage):
    armor = {"physical": 2, "torso": {"physical": 9}, "left_leg": {"physical": 13}, "right_leg": {"physical": 13}}
    fight = rocket(cover={f"c{n}": thing for n, thing in enumerate(cover)}, raider=creature(7, 5, armor=armor))
    throw(fight)
    assert lost(fight) == {"raider": damage}  # 41 / 6 is 6, and 15 / 4 is 3.


@pytest.mark.parametrize(("cover", "damage"), [({}, 92), ({"crate": half(9, 5)}, 88)])
def test_blast_average_dt_averages_dr_the_same_way(cover, damage):
    fight = rocket(damage=100, cover=cover, raider=creature(8, 5, hp=200, armor={"torso": {"dr": 50}}))
    throw(fight)
    assert lost(fight) == {"raider": damage}  # 50 / 6 is 8%, and 50 / 4 is 12%.


@pytest.mark.parametrize(("piercing", "amounts"), [(2, [9, 7]), (5, [10, 7])])
def test_blast_average_dt_is_pierced_after_averaging(piercing, amounts):
    fight = rocket(
        f"Piercing {piercing}",
        damage=["10", "10 rads"],
        raider=creature(8, 5, armor={"torso": {"physical": 18, "rads": 18}}),
    )
    assert each(throw(fight), "DamageApplied", "amount") == amounts


@pytest.mark.parametrize("cover", [{}, {"crate": half(9, 5)}])
def test_blast_limbs_each_take_a_sixth_of_each_portion(cover):
    fight = rocket(damage=["17", "11 energy", "12 rads"], cover=cover)
    throw(fight)
    assert (lost(fight), limbs_lost(fight)) == ({"raider": 28}, dict.fromkeys(LIMBS, 2 + 1))


@pytest.mark.parametrize("fuse", [0, 1])
def test_blast_shaped_charges_spare_one_named_creature(fuse):
    fight = scene(
        "Blast 2",
        "Embed 1",
        gun={"fuse": fuse},
        vera={"milestones": ["shaped_charges"]},
        raider=creature(8, 5),
        cass=creature(9, 5),
    )
    throw(fight, spare="cass")
    end(fight, 4)
    assert (lost(fight), having(fight, "embedded")) == ({"raider": 10}, {"raider"})


def test_blast_shaped_needs_the_milestone_and_a_blast():
    assert "shaped" in refusal(rocket(), {"do": "attack", "at": [10, 5], "spare": "raider"}).lower()
    refusal(
        scene("Line 9", vera={"milestones": ["shaped_charges"]}), {"do": "attack", "direction": "E", "spare": "raider"}
    )
