import pytest

from tests.engine.wasteland.scenes import (
    ARM,
    HEAD,
    LEG,
    TORSO,
    brush,
    burst,
    durability,
    each,
    full,
    half,
    lost,
    one,
    scene,
    shoot,
    spray,
    wall,
)
from tests.support import creature, events, sheet, stacks, state


@pytest.mark.parametrize(
    ("cover", "counts"),
    [
        (half(7, 5), True),
        (half(6, 5), False),
        (half(3, 5), False),
        (half(7, 4), False),
        (half(9, 5), False),
        (wall((8, 4), (8, 7), "half"), True),
        (wall((7, 4), (7, 7), "half"), True),  # The rim of the block.
        (wall((6, 4), (6, 7), "half"), False),
        (wall((5, 5), (8, 7), "half"), False),  # It reaches the block, but is crossed outside it.
        (full(3, 5), True),
        (wall((3, 4), (3, 7)), True),
        (brush(7, 5), False),
    ],
)
def test_cover_applies_half_only_beside_the_target_and_full_anywhere(cover, counts):
    fight = scene(cover={"thing": cover | {"hardness": 3}})
    shoot(fight, 19, LEG)
    assert lost(fight) == {"raider": 7 if counts else 10}


@pytest.mark.parametrize(("x", "damage"), [(10, 7), (11, 10)])
def test_cover_applies_on_the_blocks_far_rim_too(x, damage):
    fight = scene(vera={"at": [14, 5]}, cover={"fence": wall((x, 4), (x, 7), "half", hardness=3)})
    shoot(fight, 19, LEG)
    assert lost(fight) == {"raider": damage}


@pytest.mark.parametrize(("face", "behind_half"), [(1, 10), (5, 10), (10, 10), (13, 10), (16, 7), (19, 7)])
def test_cover_applies_half_to_the_legs_and_full_to_every_limb(face, behind_half):
    for cover, damage in ((half, behind_half), (full, 7)):
        fight = scene(cover={"thing": cover(7, 5, hardness=3)})
        shoot(fight, 19, face)
        assert lost(fight) == {"raider": damage}


@pytest.mark.parametrize(("x", "damage"), [(6, 7), (5, 10)])
def test_cover_applies_as_far_as_half_cover_reach(x, damage):
    fight = scene(rules={"half_cover_reach": 2}, cover={"crate": half(x, 5, hardness=3)})
    shoot(fight, 19, LEG)
    assert lost(fight) == {"raider": damage}


@pytest.mark.parametrize(
    ("cover", "called", "evasion"),
    [
        ([half(7, 5)], None, 12),
        ([half(6, 5)], None, 10),
        ([brush(7, 5)], None, 10),
        ([full(4, 5)], None, 14),
        ([full(4, 5), full(5, 5), half(7, 5)], None, 14),
        ([half(7, 5)], "torso", 10),
        ([half(7, 5)], "right_leg", 12),
        ([full(4, 5), half(7, 5)], "head", 14),
    ],
)
def test_cover_concealment_is_the_best_that_counts_unless_the_called_limb_is_bare(cover, called, evasion):
    fight = scene(cover={f"c{n}": thing for n, thing in enumerate(cover)})
    assert one(shoot(fight, called=called), "HitRolled")["difficulty"] == evasion


@pytest.mark.parametrize(("damage", "through"), [("10", 7), ("10 energy", 4)])
def test_cover_penetration_takes_the_rating_for_the_type_and_wears_by_what_gets_through(damage, through):
    fight = scene(damage=damage, cover={"door": full(5, 5, hardness=3, energy_resistance=6, durability=20)})
    shoot(fight)
    assert (lost(fight), durability(fight)) == ({"raider": through}, {"door": 20 - through})


def test_cover_penetration_goes_nearest_the_source_first():
    cover = {"far": half(7, 5, hardness=3, durability=20), "near": full(4, 5, hardness=2, durability=20)}
    fight = scene(cover=cover | {"mid": wall((6, 0), (6, 9), hardness=1)})
    commit = shoot(fight, 15, LEG)
    assert each(commit, "CoverAttenuated", "after") == [8, 7, 4]
    assert durability(fight) == {"near": 12, "mid": None, "far": 16}


@pytest.mark.parametrize(("left", "after"), [(8, {"door": 1}), (7, {}), (1, {})])
def test_cover_penetration_destroys_cover_at_0_durability(left, after):
    fight = scene(cover={"door": full(5, 5, hardness=3, durability=left)})
    shoot(fight)
    assert (lost(fight), durability(fight)) == ({"raider": 7}, after)
    assert one(shoot(fight), "HitRolled")["difficulty"] == (14 if after else 10)


@pytest.mark.parametrize(("hit", "location"), [(12, LEG), (15, TORSO)])
def test_cover_penetration_spares_cover_on_a_miss_or_a_bare_limb(hit, location):
    fight = scene(cover={"crate": half(7, 5, durability=20)})
    shoot(fight, hit, location)
    assert durability(fight) == {"crate": 20}


def test_cover_penetration_ignores_piercing_and_crit_dice():
    fight = scene("Piercing 5", cover={"door": full(5, 5, hardness=3, durability=20)})
    shoot(fight, 20, dice={"crit": [2]})
    assert (lost(fight), durability(fight)) == ({"raider": 9}, {"door": 13})


def test_cover_penetration_wears_with_every_hit_of_a_burst():
    fight = scene(gun={"fire_rate": 2}, cover={"door": full(5, 5, hardness=7, durability=20)})
    burst(fight, [15, 15, 15])
    assert durability(fight) == {"door": 11}


def test_cover_penetration_wears_just_once_in_a_scatter():
    cover = {"screen": wall((9, 0), (9, 9), hardness=1, durability=20)}
    fight = scene("Scatter", cover=cover, raider=creature(8, 5), a=creature(9, 4), b=creature(9, 5))
    shoot(fight)
    assert (lost(fight), durability(fight)) == ({"raider": 10, "a": 4, "b": 4}, {"screen": 16})


def test_cover_penetration_wears_just_once_in_a_line_for_each_portion():
    cover = {"crate": half(4, 5, hardness=1, energy_resistance=2, durability=30)}
    fight = scene("Line 9", damage=["5", "5 energy"], cover=cover, a=creature(6, 5), b=creature(7, 5))
    spray(fight)
    assert (lost(fight), durability(fight)) == ({"a": 7, "b": 7}, {"crate": 23})


@pytest.mark.parametrize(("resistance", "hurt", "statuses"), [(5, {"raider": 1}, {"bleed": 1}), (6, {}, {})])
def test_cover_penetration_stops_a_hit_only_when_every_portion_is_0(resistance, hurt, statuses):
    cover = {"door": full(5, 5, hardness=9, energy_resistance=resistance, durability=20)}
    fight = scene("Bleed 1", damage=["4", "6 energy", "9 rads"], cover=cover)
    shoot(fight)
    assert (lost(fight), stacks(fight, "raider"), durability(fight)) == (hurt, statuses, {"door": 14 + resistance})


@pytest.mark.parametrize(
    ("figures", "rules", "damage"),
    [
        ({"material": "wood"}, {}, 7),
        ({"material": "sheet metal"}, {}, 5),
        ({"material": "wood", "hardness": 1}, {}, 9),
        ({"material": "wood", "hardness": 0}, {}, 10),
        ({"material": "wood"}, {"materials": {"wood": {"hardness": 6}}}, 4),
        ({"material": "ice"}, {"materials": {"ice": {"hardness": 2}}}, 8),
    ],
)
def test_cover_material_is_a_preset_that_given_figures_override(figures, rules, damage):
    fight = scene(rules=rules, cover={"door": full(5, 5, **figures)})
    shoot(fight)
    assert lost(fight) == {"raider": damage}


def test_cover_figures_are_0_unless_given():
    door = state(scene(cover={"door": full(5, 5)}))["cover"]["door"]
    assert [door[key] for key in ("hardness", "energy_resistance", "rad_shielded", "durability")] == [0, 0, 0, None]


@pytest.mark.parametrize(
    ("cover", "location", "rads"), [(half, LEG, 0), (half, ARM, 10), (full, HEAD, 0), (brush, LEG, 10)]
)
def test_cover_rads_direct_ends_at_any_cover_over_the_limb_and_never_harms_it(cover, location, rads):
    fight = scene(damage="10 rads", cover={"thing": cover(7, 5, durability=5)})
    shoot(fight, 15, location)
    assert (sheet(fight, "raider")["rads"], durability(fight)) == (rads, {"thing": 5})


def test_cover_rads_direct_lets_the_other_portions_through():
    fight = scene(damage=["9 rads", "6"], cover={"door": full(5, 5, hardness=2)})
    shoot(fight)
    assert (lost(fight), sheet(fight, "raider")["rads"]) == ({"raider": 4}, 0)


def test_cover_rads_direct_holds_for_scatter():
    cover = {"screen": wall((9, 5), (9, 6))}
    fight = scene("Scatter", damage="10 rads", cover=cover, raider=creature(8, 5), a=creature(9, 5), b=creature(8, 6))
    shoot(fight)
    assert [sheet(fight, id)["rads"] for id in ("raider", "a", "b")] == [10, 0, 5]


def test_cover_rads_direct_holds_for_a_line_whatever_the_limb():
    fight = scene(
        "Line 9", damage="10 rads", cover={"crate": half(5, 5, durability=5)}, a=creature(4, 5), b=creature(9, 5)
    )
    assert events(spray(fight), "CoverDamaged") == []
    assert [sheet(fight, id)["rads"] for id in "ab"] == [10, 0]


def test_cover_rads_direct_passes_the_crit_dice_from_an_ended_portion_to_the_next():
    fight = scene(damage=["5 rads", "5"], cover={"door": full(5, 5)})
    shoot(fight, 20, dice={"crit": [4]})
    assert (sheet(fight, "raider")["rads"], lost(fight)) == (0, {"raider": 9})
