import pytest

from tests.engine.wasteland.scenes import (
    ARM,
    HEAD,
    LEG,
    TORSO,
    burst,
    durability,
    each,
    full,
    gm,
    half,
    limbs_lost,
    lost,
    one,
    scene,
    shoot,
)
from tests.support import creature, events, refusal, sheet, stacks

SMG = {"fire_rate": 2}


def test_hit_roll_adds_the_named_special_and_skill_the_bonus_and_the_modifier():
    vera = {"special": {"agi": 2, "str": 9}, "skills": {"guns": 3, "melee": 9}, "bonus": 4}
    fight = scene(gun={"attribute": "agi", "skill": "guns"}, vera=vera)
    assert one(shoot(fight, 7, modifier=-1), "HitRolled")["total"] == 7 + 2 + 3 + 4 - 1


@pytest.mark.parametrize(("face", "hurt"), [(9, {}), (10, {}), (11, {"raider": 10})])
def test_hit_roll_must_exceed_evasion(face, hurt):
    fight = scene()
    shoot(fight, face)
    assert lost(fight) == hurt


@pytest.mark.parametrize(("faces", "damage"), [([3], 13), ([6, 2], 18), ([6, 6, 1], 23)])
def test_hit_crit_always_hits_and_its_dice_explode(faces, damage):
    fight = scene(raider=creature(8, 5, evasion=40))
    shoot(fight, 20, dice={"crit": faces})
    assert lost(fight) == {"raider": damage}


@pytest.mark.parametrize("parts", [{"gun": {"crit": "2d4"}}, {"rules": {"crit_dice": "2d4"}}])
def test_hit_crit_rolls_the_weapons_own_dice(parts):
    fight = scene(**parts)
    shoot(fight, 20, dice={"crit": [4, 3, 1]})
    assert lost(fight) == {"raider": 18}


@pytest.mark.parametrize(
    ("armor", "damage"), [({"physical": 4, "dr": 50}, 5), ({"physical": 99}, 5), ({"physical": 99, "dr": 50}, 2)]
)
def test_hit_crit_dice_join_after_dt_and_before_dr(armor, damage):
    fight = scene(raider=creature(8, 5, armor=armor))
    shoot(fight, 20, dice={"crit": [5]})
    assert lost(fight) == {"raider": damage}


def test_hit_crit_dice_join_only_the_first_portion():
    commit = shoot(scene(damage=["4 energy", "6"]), 20, dice={"crit": [5]})
    assert each(commit, "DamageApplied", "amount") == [9, 6]


@pytest.mark.parametrize(("hardness", "hurt"), [(9, {"raider": 6}), (10, {})])
def test_hit_crit_adds_nothing_where_cover_stopped_the_hit(hardness, hurt):
    fight = scene(cover={"pillar": full(5, 5, hardness=hardness)})
    shoot(fight, 20, dice={"crit": [5]})
    assert lost(fight) == hurt


def test_hit_crit_joins_a_first_portion_that_cover_ate_if_another_got_through():
    fight = scene(damage=["4", "6 energy"], cover={"pillar": full(5, 5, hardness=9)})
    shoot(fight, 20, dice={"crit": [5]})
    assert lost(fight) == {"raider": 11}


def test_hit_crit_a_natural_1_always_misses():
    fight = scene(vera={"bonus": 50})
    assert one(shoot(fight, 1), "HitRolled")["critfail"]
    assert lost(fight) == {}


@pytest.mark.parametrize("owner", ["gun", "vera", "rules"])
@pytest.mark.parametrize(("face", "hurt"), [(2, {}), (3, {"raider": 10}), (17, {"raider": 10}), (18, {"raider": 12})])
def test_hit_crit_ranges_count_faces(owner, face, hurt):
    fight = scene(**{owner: {"crit_range": 3, "critfail_range": 2}})
    shoot(fight, face, modifier=20, dice={"crit": [2]})
    assert lost(fight) == hurt


@pytest.mark.parametrize(("face", "modifier"), [(1, 10), (20, 0)])
def test_hit_crit_ranges_of_0_make_plain_numbers(face, modifier):
    fight = scene(rules={"crit_range": 0, "critfail_range": 0})
    shoot(fight, face, modifier=modifier)
    assert lost(fight) == {"raider": 10}


@pytest.mark.parametrize(
    ("limb", "faces"),
    [
        ("head", (1, 2)),
        ("torso", (3, 8)),
        ("left_arm", (9, 11)),
        ("right_arm", (12, 14)),
        ("left_leg", (15, 17)),
        ("right_leg", (18, 20)),
    ],
)
def test_hit_location_reads_the_d20(limb, faces):
    fight = scene()
    assert [one(shoot(fight, location=face), "DamageApplied")["limb"] for face in faces] == [limb, limb]


def test_hit_location_follows_the_tables_own_chart():
    fight = scene(rules={"locations": {"head": [1, 5], "torso": [6, 8]}})
    shoot(fight, location=5)
    assert limbs_lost(fight) == {"head": 5}


@pytest.mark.parametrize(
    ("limb", "penalty"),
    [("torso", 3), ("left_arm", 6), ("right_arm", 6), ("left_leg", 6), ("right_leg", 6), ("head", 9)],
)
def test_hit_called_names_the_limb_at_a_penalty(limb, penalty):
    fight = scene(raider=creature(8, 5, evasion=14 - penalty))
    commit = shoot(fight, 15, HEAD, called=limb)
    assert (one(commit, "HitRolled")["total"], limbs_lost(fight)) == (15 - penalty, {limb: 5})
    assert [roll.key for roll in commit.dice if roll.by == "engine"] == []


@pytest.mark.parametrize(
    ("called", "limb", "penalty", "margin"),
    [(None, "torso", 0, 10), ("torso", "torso", 3, 3), ("left_leg", "left_leg", 6, 6), ("head", "head", 9, 9)],
)
@pytest.mark.parametrize(("over", "to_limb"), [(0, 3), (1, 7)])
def test_hit_glancing_halves_the_limbs_damage_up_to_its_margin(called, limb, penalty, margin, over, to_limb):
    fight = scene(damage=7)
    shoot(fight, 10, called=called, modifier=penalty + margin + over)
    assert (lost(fight), limbs_lost(fight)) == ({"raider": 7}, {limb: to_limb})


def test_hit_glancing_halves_portion_by_portion():
    fight = scene(damage=["5", "5 energy"])
    shoot(fight)
    assert (lost(fight), limbs_lost(fight)) == ({"raider": 10}, {"torso": 4})


@pytest.mark.parametrize(("evasion", "to_limb"), [(40, 7), (10, 7), (9, 14)])
def test_hit_glancing_can_be_a_crit(evasion, to_limb):
    fight = scene(raider=creature(8, 5, evasion=evasion))
    shoot(fight, 20, dice={"crit": [4]})
    assert limbs_lost(fight) == {"torso": to_limb}


@pytest.mark.parametrize(("total", "to_limb"), [(22, 5), (23, 10)])
def test_hit_glancing_counts_from_the_figure_that_the_roll_had_to_beat(total, to_limb):
    fight = scene(cover={"pillar": full(5, 5)}, raider=creature(8, 5, statuses={"exposed": 1}))  # 10 + 4 - 2
    shoot(fight, 15, modifier=total - 15)
    assert limbs_lost(fight) == {"torso": to_limb}


def guarded(*tags, guard=None, **parts):
    return scene(*tags, raider=creature(8, 5), guard=creature(5, 5, **(guard or {})), **parts)


@pytest.mark.parametrize(("face", "hurt"), [(10, {}), (11, {"guard": 10}), (12, {"guard": 10}), (13, {"raider": 10})])
def test_hit_creature_cover_takes_a_roll_that_beats_evasion_by_1_or_2(face, hurt):
    fight = guarded(guard={"evasion": 40})
    shoot(fight, face)
    assert lost(fight) == hurt


@pytest.mark.parametrize(("margin", "face", "struck"), [(0, 11, "raider"), (4, 14, "guard"), (4, 15, "raider")])
def test_hit_creature_cover_margin_is_a_setting(margin, face, struck):
    fight = guarded(rules={"creature_cover_margin": margin})
    shoot(fight, face)
    assert lost(fight) == {struck: 10}


def test_hit_creature_cover_never_takes_a_crit():
    fight = guarded()
    shoot(fight, 20, modifier=-9, dice={"crit": [1]})
    assert lost(fight) == {"raider": 11}


def test_hit_creature_cover_is_the_blocker_nearest_the_target_that_is_still_up():
    fight = scene(
        raider=creature(8, 5),
        far=creature(3, 5),
        near=creature(5, 5),
        dying=creature(6, 5, hp=0, max_hp=30),
        dead=creature(7, 5),
        behind=creature(9, 5),
    )
    gm(fight, "kill", "dead")
    assert each(shoot(fight, 11), "DamageApplied", "target") == ["near"]


def test_hit_creature_cover_is_glancing_at_a_random_limb_even_for_a_called_shot():
    fight = guarded("Bleed 1", guard={"evasion": -20})
    shoot(fight, 14, ARM, called="torso")
    assert (limbs_lost(fight, "guard"), stacks(fight, "guard"), stacks(fight, "raider")) == (
        {"left_arm": 5},
        {"bleed": 1},
        {},
    )


@pytest.mark.parametrize(
    ("cover", "face", "damage"),
    [(half(4, 5), 11, 7), (half(7, 5), 13, 10), (full(3, 5), 15, 7), (full(6, 5), 16, 10)],
)
def test_hit_creature_cover_judges_objects_from_shooter_to_blocker(cover, face, damage):
    fight = guarded(cover={"thing": cover | {"hardness": 3}})
    shoot(fight, face, LEG)
    assert lost(fight) == {"guard": damage}


def test_hit_burst_gives_each_shot_its_own_roll_limb_damage_and_dt():
    raider = creature(8, 5, armor={"physical": 1, "left_leg": {"physical": 4}})
    fight = scene(damage="1d10", gun={**SMG, "burst_penalty": 3}, raider=raider)
    commit = burst(fight, [14, 13, 19], [TORSO, LEG], dice={"damage": [5, 10]})
    assert each(commit, "HitRolled", "total") == [11, 10, 16]
    assert (lost(fight), limbs_lost(fight)) == ({"raider": 10}, {"torso": 2, "left_leg": 3})


def test_hit_burst_penalty_spares_a_single_shot():
    assert each(shoot(scene(gun={**SMG, "burst_penalty": 3})), "HitRolled", "total") == [15]


@pytest.mark.parametrize(("gun", "ap"), [({}, 7), ({"ap": 4}, 6), ({"ap": 4, "burst_ap": 6}, 4)])
def test_hit_burst_costs_burst_ap_and_a_round_a_shot(gun, ap):
    fight = scene(gun={**SMG, "magazine": 5, **gun}, vera={"ap": 10})
    burst(fight, [2, 2, 2])
    assert (sheet(fight, "vera")["ap"], sheet(fight, "vera")["ammo"]) == (ap, {"gun": 2})


@pytest.mark.parametrize("gun", [{}, {**SMG, "magazine": 2}])
def test_hit_burst_needs_a_fire_rate_and_a_round_for_every_shot(gun):
    refusal(scene(gun=gun), {"do": "attack", "target": "raider", "burst": True})


def test_hit_burst_strays_into_creature_cover_and_effects_land_once_on_each():
    fight = guarded("Bleed 2", gun={"fire_rate": 3})
    burst(fight, [11, 15, 12, 13])
    assert lost(fight) == {"raider": 20, "guard": 20}
    assert stacks(fight, "raider") == stacks(fight, "guard") == {"bleed": 2}


def test_hit_burst_crit_on_the_first_shot_makes_every_shot_hit_its_target():
    commit = burst(guarded(damage=5, gun={"fire_rate": 3}), [20, 1, 11, 20], dice={"crit": [3, 3]})
    assert each(commit, "DamageApplied", "amount", target="raider") == [8, 5, 5, 5]


@pytest.mark.parametrize(
    ("faces", "modifier", "amounts"), [([2, 20, 20], -10, []), ([2, 20, 2], 0, [5]), ([1, 1, 1], 10, [5, 5])]
)
def test_hit_burst_later_20s_and_1s_are_plain_numbers(faces, modifier, amounts):
    assert each(burst(scene(damage=5, gun=SMG), faces, modifier=modifier), "DamageApplied", "amount") == amounts


def test_hit_burst_a_later_20_can_stray():
    fight = guarded(gun={"fire_rate": 1})
    burst(fight, [2, 20], modifier=-9)
    assert lost(fight) == {"guard": 10}


def test_hit_burst_crit_dice_are_lost_if_cover_stops_the_first_shot():
    fight = scene(gun={"fire_rate": 1}, cover={"crate": half(7, 5, hardness=10)})
    burst(fight, [20, 2], [LEG, TORSO], dice={"crit": [3]})
    assert lost(fight) == {"raider": 10}


def test_hit_burst_may_be_a_called_shot():
    fight = scene(damage=4, gun=SMG)
    commit = burst(fight, [17, 16, 19], called="left_arm")
    assert (each(commit, "HitRolled", "total"), limbs_lost(fight)) == ([11, 10, 13], {"left_arm": 4})


@pytest.mark.parametrize(("damage", "dr", "amounts"), [(5, 50, [2, 3, 2]), (1, 60, [0, 0, 1]), (3, 10, [2, 3, 3])])
def test_hit_burst_carries_the_dr_remainder_between_hits(damage, dr, amounts):
    fight = scene(damage=damage, gun=SMG, raider=creature(8, 5, armor={"dr": dr}))
    assert each(burst(fight, [15, 15, 15]), "DamageApplied", "amount") == amounts


def test_hit_burst_carries_the_remainder_across_limbs_with_different_dr():
    fight = scene(damage=5, gun={"fire_rate": 1}, raider=creature(8, 5, armor={"dr": 50, "head": {"dr": 10}}))
    assert each(burst(fight, [15, 15], [TORSO, HEAD]), "DamageApplied", "amount") == [2, 5]  # 2.5 + 4.5


def test_hit_burst_keeps_a_remainder_for_each_damage_type():
    fight = scene(damage=["5", "3 energy"], gun={"fire_rate": 1}, raider=creature(8, 5, armor={"dr": 50}))
    assert each(burst(fight, [15, 15]), "DamageApplied", "amount") == [2, 1, 3, 2]


def test_hit_burst_keeps_a_remainder_for_each_creature_and_each_attack():
    fight = scene(
        damage=5, gun={"fire_rate": 1}, raider=creature(8, 5, armor={"dr": 50}), guard=creature(5, 5, armor={"dr": 50})
    )
    burst(fight, [15, 11])
    burst(fight, [15, 11])
    assert lost(fight) == {"raider": 4, "guard": 4}


def test_hit_burst_keeps_spread_out_of_the_remainder():
    fight = scene("Spread 100", damage=5, gun={"fire_rate": 1}, raider=creature(8, 5, armor={"dr": 50}))
    commit = burst(fight, [15, 15], dice={"spread": [ARM]})
    assert each(commit, "DamageApplied", "amount", limb="torso") == [2, 3]
    assert each(commit, "DamageApplied", "amount", limb="left_arm") == [2]


def test_hit_burst_scatters_and_spreads_from_the_first_shot_that_gets_past_cover():
    fight = scene(
        "Scatter",
        "Spread 50",
        damage="1d10",
        gun={"fire_rate": 3},
        cover={"crate": half(7, 5, hardness=20)},
        raider=creature(8, 5),
        near=creature(9, 5),
    )
    burst(fight, [2, 15, 15, 15], [LEG, TORSO, TORSO], dice={"damage": [10, 6, 8], "spread": [ARM]})
    assert lost(fight) == {"raider": 6 + 3 + 8, "near": 3}


def test_hit_burst_scatters_around_a_blocker_that_the_first_hit_strayed_into():
    fight = guarded("Scatter", gun={"fire_rate": 1}, by_guard=creature(5, 6), by_raider=creature(9, 5))
    burst(fight, [11, 15])
    assert lost(fight) == {"guard": 10, "by_guard": 5, "raider": 10}


def test_hit_burst_has_no_scatter_when_dt_absorbs_the_first_shot_past_cover():
    raider = creature(8, 5, armor={"torso": {"physical": 10}})
    fight = scene("Scatter", gun={"fire_rate": 1}, raider=raider, near=creature(9, 5))
    burst(fight, [15, 15], [TORSO, ARM])
    assert lost(fight) == {"raider": 10}


def test_hit_burst_scatter_rolls_keep_the_burst_penalty_and_miss_despite_a_crit():
    fight = scene("Scatter", gun={"fire_rate": 1, "burst_penalty": 5}, raider=creature(8, 5), near=creature(9, 5))
    roll = one(burst(fight, [20, 2]), "HitRolled", target="near")
    assert (roll["total"], roll["hit"]) == (10, False)


def test_hit_burst_sees_a_blocker_as_it_stood_when_declared():
    fight = guarded(gun=SMG, guard={"hp": 5})
    assert each(burst(fight, [11, 11, 11]), "DamageApplied", "target") == ["guard"] * 3


def test_hit_burst_sees_cover_as_it_stood_when_declared():
    fight = scene(gun=SMG, cover={"pane": full(5, 5, hardness=4, durability=1)})
    commit = burst(fight, [15, 14, 15])
    assert (lost(fight), durability(fight), len(events(commit, "CoverRemoved"))) == ({"raider": 12}, {}, 1)
