"""The game master's own commands, and their say on an attack."""

import pytest

from tests.support import creature, duel, encounter, events, refusal, sheet, stacks, start, state

CRATE = {"crate": {"at": [7, 5], "height": "half", "hardness": 4, "durability": 9}}


def after(*lines, **parts):
    return start(duel(actions=lines, **parts))


def figures(fight, id, *names):
    return tuple(sheet(fight, id)[name] for name in names)


def test_hurt_ignores_armour_and_heal_stops_at_max_less_rads():
    fight = after("set vera armor.physical 9", "hurt vera 20", "hurt vera 6 rads")
    assert figures(fight, "vera", "hp", "rads") == (10, 6)
    fight.do("heal vera 99")
    fight.do("heal vera 99 rads")
    assert figures(fight, "vera", "hp", "rads") == (24, 0)


def test_harm_to_a_limb_costs_hp_and_mending_it_gives_none_back():
    fight = after("hurt vera 12 head")
    assert (sheet(fight, "vera")["hp"], sheet(fight, "vera")["limbs"]["head"]) == (18, 0)
    fight.do("heal vera 99 head")
    assert (sheet(fight, "vera")["hp"], sheet(fight, "vera")["limbs"]["head"]) == (18, 9)


def test_the_stable_do_not_die_until_they_are_harmed_again():
    fight = after("hurt vera 30", "stabilise vera", *["end"] * 8)
    assert figures(fight, "vera", "dying", "dead") == (True, False)
    for line in ("hurt vera 1", *["end"] * 5):
        fight.do(line)
    assert figures(fight, "vera", "dying", "dead") == (False, True)


def test_the_killed_lose_the_turn_and_come_back_only_to_a_free_tile():
    fight = after("kill vera")
    assert (fight.state().turn, sheet(fight, "vera")["dead"]) == ("raider", True)
    assert "revive vera" in refusal(fight, "heal vera 5")
    fight.do("move 2,5")
    assert "can't both be on tile 2,5" in refusal(fight, "revive vera")
    for line in ("move 3,5", "revive vera", "heal vera 5"):
        fight.do(line)
    assert figures(fight, "vera", "hp", "dying", "dead") == (5, False, False)


def test_set_changes_only_what_it_names():
    fight = after(
        "set vera weapons shotgun,pistol ap 9", "reload slug", "attack raider with shotgun", "status vera burn 2"
    )
    fight.do("hurt vera 7 torso")
    before = sheet(fight, "vera")
    fight.do("set vera evasion 14 skills.melee 2")
    assert sheet(fight, "vera") == before | {"evasion": 14, "skills": {"melee": 2}}
    assert (before["ammo"], before["loads"], before["ap"], before["max_ap"]) == (
        {"shotgun": 5},
        {"shotgun": "slug"},
        4,
        9,
    )


def test_set_keeps_hp_within_its_bounds_and_accounts_for_it():
    fight = after()
    assert events(fight.do("set vera max_hp 20"), "HealthAdjusted", pools=[{"name": "hp", "before": 30, "after": 20}])
    assert "above max_hp" in refusal(fight, "set vera hp 21")
    fight.do("set vera rads 20")
    assert figures(fight, "vera", "hp", "dying") == (0, True)
    assert "at most 0 HP" in refusal(fight, "set vera hp 5")


def test_a_general_armour_figure_reaches_every_limb():
    armor = sheet(after("set vera armor.head.energy 5", "set vera armor.physical 2"), "vera")["armor"]
    assert {limb["physical"] for limb in armor.values()} == {2}
    assert (armor["head"]["energy"], armor["torso"]["energy"]) == (5, 0)


def test_repair_restores_what_sunder_took():
    pick = {"pistol": {"damage": "1", "tags": ["Sunder 3"]}}
    fight = after("set raider armor.physical 5", *["attack raider hit=19 location=5"] * 2, weapons=pick)
    assert sheet(fight, "raider")["armor"]["torso"]["physical"] == 0
    fight.do("repair raider")
    assert (sheet(fight, "raider")["armor"]["torso"]["physical"], sheet(fight, "raider")["stripped"]) == (5, {})


def test_the_game_master_may_pass_the_stack_limit_and_clear_a_status():
    fight = after("status vera burn 12", "status vera fear")
    assert stacks(fight, "vera") == {"burn": 12, "fear": 1}
    fight.do("douse vera")
    assert stacks(fight, "vera") == {"fear": 1}


def test_a_creature_added_like_another_is_fresh_and_takes_its_place_by_initiative():
    fight = after(
        "set vera initiative 9", "hurt raider 9 head", "status raider burn", "add twin like raider at 9,9 initiative 5"
    )
    assert figures(fight, "twin", "hp", "weapons", "statuses") == (30, ["pistol"], {})
    assert [fight.do("end").events[-1].creature for _ in range(3)] == ["twin", "raider", "vera"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add vera at 1,1 hp 3 evasion 3", "already something called vera"),
        ("add dog at 7,5 hp 3 evasion 3", "can't both be on tile 7,5"),
        ("add cover box at 8,5 height half", "can't both be on tile 8,5"),
        ("set vera at 8,5", "can't both be on tile 8,5"),
        ("set vera at 100,5", "off the board"),
        ("set vera hidden yes", "use hide or reveal"),
        ("light 100,1", "off the board"),
        ("douse 1,1", "not burning"),
        ("order vera vera", "twice"),
        ("attack raider include raider exclude raider", "both included and excluded"),
        ("attack raider cover crat", "did you mean 'crate'"),
    ],
)
def test_an_impossible_board_is_refused(line, message):
    assert message in refusal(after(cover=CRATE), line)


def test_order_keeps_the_turn_unless_it_restarts():
    assert after("order raider vera").state().turn == "vera"
    now = after("order raider vera restart", "end").state()
    assert (now.round, now.turn) == (1, "vera")


def test_cover_can_be_changed_lit_doused_and_removed():
    fight = after("set crate hardness 1", "light crate 2", "end", "end", "douse crate", "end", "end", cover=CRATE)
    assert [state(fight)["cover"]["crate"][name] for name in ("hardness", "durability", "burning")] == [1, 7, 0]
    fight.do("set crate material lead")
    assert state(fight)["cover"]["crate"]["rad_shielded"] == 10
    fight.do("remove crate")
    assert state(fight)["cover"] == {}


def test_a_tile_lit_by_hand_burns_for_just_as_long_as_was_said():
    fight = after("light 8,5 for 5", "light 8,5 1,1 for 1", "douse 1,1", "end")
    assert (stacks(fight, "raider"), len(fight.state().burning)) == ({"burn": 1}, 1)
    fight.do("end")
    assert fight.state().burning == []


@pytest.mark.parametrize(
    ("say", "evasion", "dealt"),
    [
        ("", 12, 6),
        ("cover none", 10, 10),
        ("ignore crate", 10, 10),
        ("cover full", 14, 10),
        ("cover raider=crate,full", 14, 6),
    ],
)
def test_the_game_master_says_what_cover_counts(say, evasion, dealt):
    commit = after(cover=CRATE).do(f"attack raider {say} hit=19 location=20 damage=8")
    assert events(commit, "HitRolled", difficulty=evasion)
    assert events(commit, "DamageApplied", amount=dealt)
    assert bool(events(commit, "RuleOverridden")) == bool(say)


@pytest.mark.parametrize("attack", ["attack east with flamer", "attack a with shotgun", "attack 8,5 with rocket"])
def test_the_game_master_says_who_is_in_an_area(attack):
    others = {"a": creature(8, 5), "near": creature(9, 5), "far": creature(30, 30)}
    fight = start(encounter(creatures={"vera": creature(2, 5, weapons=["flamer", "shotgun", "rocket"]), **others}))
    commit = fight.do(f"{attack} exclude near include far hit=19 hit:far=19")
    assert sheet(fight, "far")["hp"] < 30 == sheet(fight, "near")["hp"]
    assert [event["target"] for event in events(commit, "RuleOverridden")] == ["near", "far"]


def test_a_say_at_the_throw_holds_when_the_fuse_runs_out_unless_it_is_taken_back():
    fight = after("set vera weapons frag_grenade", "throw 8,5 hit=20 exclude raider", "end", "end", "end")
    assert sheet(fight, "raider")["hp"] == 30
    fight.do("undo")
    fight.do("end include raider damage=1,1,1")
    assert sheet(fight, "raider")["hp"] == 23


def test_force_lets_a_creature_use_a_weapon_that_it_does_not_carry():
    fight = after()
    assert "does not carry flamer" in refusal(fight, "attack east with flamer")
    assert events(fight.do("attack east with flamer force"), "RuleOverridden", rule="turn.legal")
    fight.do("undo")
    assert state(fight) == state(fight, at=1)
