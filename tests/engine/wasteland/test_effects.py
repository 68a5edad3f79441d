import pytest

from tests.engine.wasteland.scenes import (
    ARM,
    LIMBS,
    TORSO,
    burst,
    each,
    end,
    full,
    gm,
    half,
    light,
    limbs_lost,
    lost,
    one,
    scene,
    shoot,
    spray,
    throw,
    wall,
    where,
)
from tests.support import creature, events, refusal, sheet, stacks


def dt(fight, kind):
    return [sheet(fight, "raider")["armor"][limb][kind] for limb in LIMBS]


def test_effect_attach_lands_once_after_all_the_damage():
    fight = scene("Bleed 2", "Sunder 3", gun={"fire_rate": 2}, raider=creature(8, 5, armor={"physical": 4}))
    commit = burst(fight, [15, 15, 15])
    assert (each(commit, "DamageApplied", "amount"), stacks(fight, "raider")) == ([6, 6, 6], {"bleed": 2})


def test_effect_attach_waits_for_the_scatter_before_knocking_the_primary_back():
    fight = scene("Scatter", "Knockback", raider=creature(8, 5), near=creature(7, 6))
    commit = shoot(fight, dice={"knockback:raider": 1, "knockback:near": 20})
    order = [name for event in commit.events if (name := type(event).__name__) in ("DamageApplied", "CreatureMoved")]
    assert order == ["DamageApplied", "DamageApplied", "CreatureMoved"]


@pytest.mark.parametrize(
    ("need_damage", "armor", "statuses"),
    [
        (False, {"physical": 10}, {"bleed": 1}),
        (True, {"physical": 10}, {}),
        (True, {"dr": 95}, {}),
        (True, {"physical": 9}, {"bleed": 1}),
    ],
)
def test_effect_attach_lands_through_dt_unless_effects_need_damage(need_damage, armor, statuses):
    fight = scene("Bleed 1", rules={"effects_need_damage": need_damage}, raider=creature(8, 5, armor=armor))
    shoot(fight)
    assert stacks(fight, "raider") == statuses


def test_effect_attach_counts_any_damaging_hit_of_a_burst_when_effects_need_damage():
    raider = creature(8, 5, armor={"torso": {"physical": 10}})
    fight = scene("Bleed 1", gun={"fire_rate": 2}, rules={"effects_need_damage": True}, raider=raider)
    burst(fight, [15, 15, 15], [TORSO, ARM, TORSO])
    assert stacks(fight, "raider") == {"bleed": 1}


@pytest.mark.parametrize("hit", [14, 15])
def test_effect_attach_needs_a_hit_that_is_not_stopped(hit):
    fight = scene("Bleed 1", "Knockdown", cover={"pillar": full(5, 5, hardness=10)})
    shoot(fight, hit, dice={"knockdown:raider": 1})
    assert stacks(fight, "raider") == {}


@pytest.mark.parametrize(
    ("tag", "status"),
    [
        ("Bleed", "bleed"),
        ("Burn", "burn"),
        ("Poison", "poison"),
        ("Shock", "shock"),
        ("Cryo", "frozen"),
        ("Radioactive", "radiation"),
    ],
)
def test_effect_tags_give_stacks_that_add_up_to_8(tag, status):
    fight = scene(f"{tag} 3", damage=1)
    for total in (3, 6, 8):
        shoot(fight)
        assert stacks(fight, "raider") == {status: total}


def test_effect_tags_caps_are_settings():
    fight = scene("Bleed 20", "Poison 20", "Embed 20", rules={"max_stacks": 10, "max_poison_stacks": 4})
    shoot(fight)
    assert stacks(fight, "raider") == {"bleed": 10, "poison": 4, "embedded": 10}


def test_effect_tick_takes_hp_then_adds_rads_as_the_victims_turn_ends():
    armor = {"physical": 9, "energy": 9, "rads": 9, "dr": 90}
    statuses = {"radiation": 4, "poison": 1, "burn": 2, "bleed": 3}
    fight = scene(raider=creature(8, 5, armor=armor, statuses=statuses))
    end(fight)
    assert lost(fight) == {}
    assert each(end(fight), "DamageApplied", "amount") == [3, 2, 1, 4]
    assert (lost(fight), sheet(fight, "raider")["rads"], limbs_lost(fight)) == ({"raider": 6}, 4, {})
    assert stacks(fight, "raider") == {"radiation": 3, "burn": 1, "bleed": 2}


@pytest.mark.parametrize(
    ("statuses", "ap", "left"),
    [({"shock": 2}, 4, {"shock": 1}), ({"shock": 1, "frozen": 3}, 2, {"frozen": 2}), ({"frozen": 8}, 0, {"frozen": 7})],
)
def test_effect_tick_shock_and_frozen_take_ap_as_the_turn_starts(statuses, ap, left):
    fight = scene(raider=creature(8, 5, ap=6, statuses=statuses))
    end(fight)
    assert (sheet(fight, "raider")["ap"], stacks(fight, "raider")) == (ap, left)
    end(fight)
    assert (lost(fight), stacks(fight, "raider")) == ({}, left)


def test_effect_tick_shock_wears_off_a_creature_without_ap():
    fight = scene(raider=creature(8, 5, statuses={"shock": 2}))
    end(fight)
    assert (sheet(fight, "raider")["ap"], stacks(fight, "raider")) == (None, {"shock": 1})


def test_effect_tick_follows_the_settings():
    rules = {"tick_per_stack": 3, "ap_per_stack": 2, "stacks_lost": 2}
    fight = scene(rules=rules, raider=creature(8, 5, ap=9, statuses={"bleed": 3, "shock": 1, "frozen": 3}))
    end(fight, 2)
    assert (lost(fight), sheet(fight, "raider")["ap"]) == ({"raider": 9}, 1)
    assert stacks(fight, "raider") == {"bleed": 1, "frozen": 1}


@pytest.mark.parametrize("bleed", [1, 8])
def test_effect_tick_is_credited_to_whoever_applied_the_status_last(bleed):
    fight = scene(f"Bleed {bleed}", damage=1, cass=creature(8, 9, weapons=["gun"]), raider=creature(8, 5))
    shoot(fight)
    end(fight)
    shoot(fight, by="cass")
    assert one(end(fight, 2), "DamageApplied")["by"] == "cass"


def test_effect_tick_is_credited_to_whoever_lit_the_ground():
    fight = scene("Line 9", "Ignite 2", damage="1 energy")
    spray(fight, dice={"hit:raider": 2})
    tick = one(end(fight, 2), "DamageApplied")
    assert (tick["target"], tick["by"], tick["amount"]) == ("raider", "vera", 1)


@pytest.mark.parametrize(("tag", "physical", "energy"), [("Sunder 2", 3, 5), ("Melt 2", 5, 3), ("Sunder 9", 0, 5)])
def test_effect_strip_takes_dt_from_the_first_limb_struck_until_repaired(tag, physical, energy):
    fight = scene(tag, "Spread 50", gun={"fire_rate": 2}, raider=creature(8, 5, armor={"physical": 5, "energy": 5}))
    burst(fight, [2, 15, 15], [ARM, TORSO], dice={"spread": [1]})
    end(fight, 4)
    assert (dt(fight, "physical"), dt(fight, "energy")) == ([5, 5, physical, 5, 5, 5], [5, 5, energy, 5, 5, 5])
    gm(fight, "repair", "raider")
    assert dt(fight, "physical") == dt(fight, "energy") == [5] * 6


def test_effect_strip_adds_up_and_helps_the_next_attack():
    fight = scene("Sunder 2", raider=creature(8, 5, armor={"physical": 5}))
    assert [one(shoot(fight), "DamageApplied")["amount"] for _ in range(4)] == [5, 7, 9, 10]


def test_effect_strip_passes_over_a_limb_whose_hit_was_stopped():
    raider = creature(8, 5, armor={"physical": 5})
    fight = scene("Sunder 2", gun={"fire_rate": 1}, cover={"crate": half(7, 5, hardness=10)}, raider=raider)
    burst(fight, [15, 15], [16, TORSO])
    assert dt(fight, "physical") == [5, 3, 5, 5, 5, 5]


def test_effect_strip_takes_from_all_six_limbs_in_a_blast():
    fight = scene(
        "Blast 2", "Melt 2", gun={"fuse": 0}, raider=creature(8, 5, armor={"energy": 5, "head": {"energy": 1}})
    )
    throw(fight)
    assert dt(fight, "energy") == [0, 3, 3, 3, 3, 3]


def test_effect_embed_stacks_to_8_does_nothing_and_stays_until_removed():
    fight = scene("Embed 5", damage=1)
    shoot(fight)
    shoot(fight)
    end(fight, 4)
    assert (stacks(fight, "raider"), lost(fight)) == ({"embedded": 8}, {"raider": 2})
    gm(fight, "status", "raider", status="embedded", stacks=0)
    assert stacks(fight, "raider") == {}


@pytest.mark.parametrize(
    ("face", "composure", "rules", "prone"),
    [
        (12, 0, {}, True),
        (13, 0, {}, False),
        (9, 3, {}, True),
        (10, 3, {}, False),
        (20, -8, {}, True),
        (1, 12, {}, False),
        (13, 0, {"composure_difficulty": 13}, True),
    ],
)
def test_effect_composure_must_exceed_12(face, composure, rules, prone):
    fight = scene("Knockdown", rules=rules, raider=creature(8, 5, composure=composure))
    shoot(fight, dice={"knockdown:raider": face})
    assert stacks(fight, "raider") == ({"prone": 1} if prone else {})


@pytest.mark.parametrize(
    ("back", "down", "at", "statuses"),
    [(1, 20, (9, 5), {}), (20, 1, (8, 5), {"prone": 1}), (1, 1, (9, 5), {"prone": 1})],
)
def test_effect_composure_checks_knockback_and_knockdown_apart(back, down, at, statuses):
    fight = scene("Knockback", "Knockdown")
    shoot(fight, dice={"knockback:raider": back, "knockdown:raider": down})
    assert (where(fight, "raider"), stacks(fight, "raider")) == (at, statuses)


@pytest.mark.parametrize(
    ("at", "pushed"), [((1, 5), (0, 5)), ((2, 2), (2, 1)), ((5, 8), (6, 9)), ((12, 6), (13, 6)), ((7, 9), (8, 10))]
)
def test_effect_composure_knockback_pushes_away_from_the_source(at, pushed):
    fight = scene("Knockback", raider=creature(*at, ap=5))
    shoot(fight, dice={"knockback:raider": 1})
    assert (where(fight, "raider"), sheet(fight, "raider")["ap"]) == (pushed, 5)


@pytest.mark.parametrize(
    "parts",
    [
        {"size": 9},
        {"cover": {"crate": half(9, 5)}},
        {"cover": {"door": wall((9, 5), (9, 6))}},
        {"other": creature(9, 5)},
        {"other": creature(9, 5, hidden=True)},
    ],
)
def test_effect_composure_knockback_needs_a_free_tile(parts):
    fight = scene("Knockback", raider=creature(8, 5), **parts)
    shoot(fight, dice={"knockback:raider": 1})
    assert where(fight, "raider") == (8, 5)


@pytest.mark.parametrize(("cover", "x"), [({}, 11), ({"crate": half(10, 5)}, 9)])
def test_effect_composure_knockback_goes_as_far_as_knockback_tiles(cover, x):
    fight = scene("Knockback", rules={"knockback_tiles": 3}, cover=cover)
    shoot(fight, dice={"knockback:raider": 1})
    assert where(fight, "raider") == (x, 5)


def test_effect_composure_knockback_into_fire_burns():
    fight = scene("Knockback")
    light(fight, (9, 5))
    shoot(fight, dice={"knockback:raider": 1})
    assert stacks(fight, "raider") == {"burn": 1}


@pytest.mark.parametrize(("rules", "ap"), [({}, 3), ({"stand_ap": 4}, 1)])
def test_effect_composure_prone_lasts_until_standing_for_2_ap(rules, ap):
    fight = scene(rules=rules, vera={"ap": 5, "statuses": {"prone": 1}})
    end(fight, 2)
    assert stacks(fight, "vera") == {"prone": 1}
    fight.do({"do": "stand"})
    assert (sheet(fight, "vera")["ap"], stacks(fight, "vera")) == (ap, {})
    refusal(fight, {"do": "stand"})


@pytest.mark.parametrize(
    ("rules", "total", "evasion"),
    [({}, 11, 8), ({"fear_penalty": 1, "suppressed_penalty": 5, "exposed_penalty": 3}, 9, 7)],
)
def test_effect_timed_statuses_cost_evasion_or_aim(rules, total, evasion):
    fight = scene(
        rules=rules, vera={"statuses": {"fear": 1, "suppressed": 1}}, raider=creature(8, 5, statuses={"exposed": 1})
    )
    roll = one(shoot(fight), "HitRolled")
    assert (roll["total"], roll["difficulty"]) == (total, evasion)


def test_effect_timed_statuses_end_with_the_victims_next_turn():
    statuses = {"exposed": 1, "fear": 1, "suppressed": 1}
    fight = scene(raider=creature(8, 5, statuses=statuses))
    assert events(end(fight), "StatusReduced") == []
    end(fight)
    assert stacks(fight, "raider") == {}


def test_effect_timed_statuses_have_one_stack():
    fight = scene("Shotgun", vera={"milestones": ["breach_and_clear"]})
    shoot(fight)
    shoot(fight)
    assert stacks(fight, "raider") == {"exposed": 1}
