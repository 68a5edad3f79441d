import pytest

from combatlog import Refused
from tests.engine.wasteland.scenes import (
    ARM,
    HEAD,
    LIMBS,
    TORSO,
    each,
    end,
    full,
    gm,
    limbs_lost,
    lost,
    one,
    scene,
    shoot,
)
from tests.support import creature, events, refusal, sheet, stacks, state


def armoured(*tags, damage=10, **armor):
    return scene(*tags, damage=damage, raider=creature(8, 5, armor=armor))


def vitals(fight, *keys):
    return tuple(sheet(fight, "raider")[key] for key in keys)


def test_damage_types_share_a_roll_and_a_limb_and_resolve_in_order_against_their_own_dt():
    fight = armoured(damage=["1d8 rads", "1d8", "1d8 energy"], physical=1, energy=2, rads=3)
    commit = shoot(fight, 15, ARM, dice={"damage": [8, 7, 6]})
    assert len(events(commit, "HitRolled")) == 1
    assert [(hit["damage_type"], hit["limb"], hit["amount"]) for hit in events(commit, "DamageApplied")] == [
        ("rads", "left_arm", 5),
        ("physical", "left_arm", 6),
        ("energy", "left_arm", 4),
    ]


@pytest.mark.parametrize(("damage", "hp"), [(["5 rads", "5"], 20), (["5", "5 rads"], 25)])
def test_damage_types_order_decides_what_the_rads_cap_takes(damage, hp):
    fight = scene(damage=damage)
    shoot(fight)
    assert vitals(fight, "hp", "rads") == (hp, 5)


def test_damage_types_two_portions_of_one_type_each_meet_dt_and_dr():
    assert each(shoot(armoured(damage=["5", "5"], physical=2, dr=50)), "DamageApplied", "amount") == [1, 1]


def test_damage_types_has_no_fourth():
    with pytest.raises(Refused, match="damage type"):
        scene(damage="1d6 psychic")


def test_damage_order_is_cover_dt_dr_pool_effects():
    raider = creature(8, 5, armor={"physical": 4, "dr": 25})
    commit = shoot(scene("Sunder 4", damage=20, cover={"door": full(5, 5, hardness=5)}, raider=raider))
    assert [step["after"] for step in one(commit, "DamageApplied")["steps"]] == [15, 11, 8]
    assert one(commit, "DamageApplied")["pools"][0] == {"name": "hp", "before": 30, "after": 22}


@pytest.mark.parametrize(("dt", "hurt"), [(9, {"raider": 1}), (10, {}), (11, {})])
def test_damage_order_has_no_minimum(dt, hurt):
    fight = armoured(physical=dt)
    shoot(fight)
    assert lost(fight) == hurt


def test_damage_order_a_roll_below_0_heals_nothing():
    fight = scene(damage="1d4-3", raider=creature(8, 5, hp=20, max_hp=30))
    shoot(fight, dice={"damage": [1]})
    assert (lost(fight), limbs_lost(fight)) == ({}, {})


@pytest.mark.parametrize(("location", "amounts"), [(TORSO, [4, 3]), (HEAD, [5, 3]), (ARM, [8, 6])])
def test_damage_dt_of_a_limb_overrides_the_general_figures_key_by_key(location, amounts):
    fight = armoured(damage=["10", "10 energy"], physical=2, energy=4, dr=50, head={"physical": 0}, left_arm={"dr": 0})
    assert each(shoot(fight, 15, location), "DamageApplied", "amount") == amounts


@pytest.mark.parametrize(("piercing", "amounts"), [(3, [8, 8, 5]), (9, [10, 10, 5])])
def test_damage_dt_is_pierced_for_physical_and_energy_only(piercing, amounts):
    fight = armoured(f"Piercing {piercing}", damage=["10", "10 energy", "10 rads"], physical=5, energy=5, rads=5)
    assert each(shoot(fight), "DamageApplied", "amount") == amounts


@pytest.mark.parametrize(("dr", "amount"), [(0, 10), (1, 9), (25, 7), (80, 2), (90, 1), (91, 0), (100, 0)])
def test_damage_dr_is_one_percentage_for_all_types_rounded_down(dr, amount):
    fight = armoured(damage=["10", "10 energy", "10 rads"], dr=dr)
    assert each(shoot(fight), "DamageApplied", "amount") == [amount] * 3


@pytest.mark.parametrize("kind", ["physical", "energy"])
@pytest.mark.parametrize(("damage", "hp", "head"), [(8, 22, 1), (9, 21, 0), (45, 0, 0)])
def test_damage_hp_and_the_limb_fall_together_but_not_below_0(kind, damage, hp, head):
    fight = scene(damage=f"{damage} {kind}")
    commit = shoot(fight, 15, HEAD, modifier=10)
    assert (sheet(fight, "raider")["hp"], sheet(fight, "raider")["limbs"]["head"]) == (hp, head)
    assert one(commit, "DamageApplied")["amount"] == damage
    assert each(commit, "LimbCrippled", "limb") == ([] if head else ["head"])


def test_damage_hp_a_crippled_limb_is_crippled_once_and_brings_no_penalty():
    fight = scene(raider=creature(8, 5, limbs={"left_arm": 0}, weapons=["gun"]))
    assert events(shoot(fight, 15, ARM), "LimbCrippled") == []
    end(fight)
    assert one(shoot(fight, by="raider", target="vera"), "HitRolled")["total"] == 15


@pytest.mark.parametrize(
    ("figures", "rules", "limbs"),
    [
        ({"hp": 30}, {}, [9, 18, 12, 12, 12, 12]),
        ({"hp": 19}, {}, [5, 11, 7, 7, 7, 7]),
        ({"hp": 1}, {}, [1, 1, 1, 1, 1, 1]),
        ({"hp": 5, "max_hp": 30, "rads": 10}, {}, [9, 18, 12, 12, 12, 12]),
        ({"hp": 30}, {"cripple_percent": {"head": 50, "right_leg": 0}}, [15, 18, 12, 12, 12, 1]),
    ],
)
def test_damage_thresholds_are_shares_of_max_hp(figures, rules, limbs):
    fight = scene(rules=rules, raider=creature(8, 5, **figures))
    assert sheet(fight, "raider")["limbs"] == dict(zip(LIMBS, limbs, strict=True))


@pytest.mark.parametrize(("hp", "after"), [(30, 24), (25, 24), (24, 24), (10, 10)])
def test_damage_rads_meet_the_limbs_dt_and_hold_hp_down(hp, after):
    fight = scene(damage="10 rads", raider=creature(8, 5, hp=hp, max_hp=30, armor={"left_arm": {"rads": 4}}))
    shoot(fight, 15, ARM)
    assert (vitals(fight, "rads", "hp", "max_hp"), limbs_lost(fight)) == ((6, after, 30), {})


def test_damage_rads_cap_healing_and_their_removal_heals_nothing():
    fight = scene(damage="10 rads")
    shoot(fight)
    gm(fight, "heal", "raider", amount=6, pool="rads")
    assert vitals(fight, "rads", "hp") == (4, 20)
    gm(fight, "heal", "raider", amount=99)
    assert vitals(fight, "rads", "hp") == (4, 26)


@pytest.mark.parametrize(
    ("damage", "dying"), [("29", False), ("30", True), ("29 rads", False), ("30 rads", True), ("45 rads", True)]
)
def test_damage_dying_begins_at_0_hp_or_rads_at_max_hp(damage, dying):
    fight = scene(damage=damage)
    shoot(fight)
    assert vitals(fight, "dying", "dead", "hp") == (dying, False, 0 if dying else 1)


def test_damage_dying_keeps_its_turn_and_can_be_hit_but_cannot_act():
    fight = scene("Bleed 1", damage=30, raider=creature(8, 5, weapons=["gun"]))
    shoot(fight)
    shoot(fight)
    end(fight)
    assert (state(fight)["turn"], stacks(fight, "raider")) == ("raider", {"bleed": 2})
    for command in ({"do": "attack", "target": "vera"}, {"do": "move", "to": [9, 5]}):
        assert "dying" in refusal(fight, command).lower()


@pytest.mark.parametrize(("rules", "turns"), [({}, 3), ({"dying_turns": 1}, 1), ({"dying_turns": 4}, 4)])
def test_damage_dying_ends_in_death_as_its_third_turn_ends(rules, turns):
    fight = scene(damage=30, rules=rules)
    shoot(fight)
    end(fight, 2 * turns - 1)
    assert vitals(fight, "dying", "dead") == (True, False)
    end(fight)
    assert vitals(fight, "dying", "dead") == (False, True)


@pytest.mark.parametrize(("verb", "fields"), [("heal", {"amount": 1}), ("stabilise", {})])
def test_damage_dying_is_survived_if_healed_or_stabilised_first(verb, fields):
    fight = scene(damage=30)
    shoot(fight)
    end(fight, 5)
    gm(fight, verb, "raider", **fields)
    end(fight, 7)
    assert vitals(fight, "dead") == (False,)


def test_damage_dying_counts_afresh_after_healing():
    fight = scene(damage=30)
    shoot(fight)
    end(fight, 4)
    gm(fight, "heal", "raider", amount=1)
    shoot(fight)
    end(fight, 4)
    assert vitals(fight, "dying", "dead") == (True, False)


def test_damage_dying_of_rads_is_not_cured_by_hp_or_by_removing_rads_alone():
    fight = scene(damage="30 rads")
    shoot(fight)
    gm(fight, "heal", "raider", amount=5)
    gm(fight, "heal", "raider", amount=10, pool="rads")
    assert vitals(fight, "hp", "dying") == (0, True)
    gm(fight, "heal", "raider", amount=5)
    assert vitals(fight, "hp", "dying") == (5, False)


def test_damage_dying_the_dead_keep_their_statuses_are_no_target_and_take_no_turn():
    fight = scene("Bleed 5", damage=30)
    shoot(fight)
    end(fight, 6)
    end(fight, 2)
    assert (state(fight)["turn"], state(fight)["round"], stacks(fight, "raider")) == ("vera", 6, {"bleed": 2})
    assert "dead" in refusal(fight, {"do": "attack", "target": "raider"})
