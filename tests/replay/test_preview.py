import pytest

import combatlog
from combatlog import to_data
from tests.support import creature, duel, encounter, start, state

HIT = "attack raider hit=15 location=5 damage=4"


def test_an_attacks_odds_are_exact_and_do_not_depend_on_the_secret():
    fight = start(duel(rules={"crit_dice": "2"}))
    seen = fight.preview("attack raider")
    assert (seen.caught, seen.odds[0].hit) == (("raider",), 0.75)
    assert seen.odds[0].damage == pytest.approx(0.75 * 6.5 + 0.05 * 2)
    assert to_data(seen) == to_data(start(duel(rules={"crit_dice": "2"}, seed=2)).preview("attack raider ask"))
    assert fight.seq == 1
    assert fight.do(seen.command).command["target"] == "raider"


def test_an_attack_that_would_be_refused_is_refused():
    with pytest.raises(combatlog.Refused, match="it is vera's turn"):
        start(duel()).preview("raider attack vera")


def test_an_amendment_is_shown_before_and_after_with_nothing_written():
    setup = duel(actions=["attack raider hit=3", "end", "attack vera hit=15 location=5 damage=6"])
    setup["creatures"]["raider"]["hp"] = 2
    fight = start(setup)
    before = state(fight)
    seen = fight.preview("amend 2 hit=15")
    assert (fight.seq, state(fight), seen.unresolved) == (4, before, (4,))
    assert [(each.action, each.fate, each.can_force) for each in seen.actions] == [
        (2, "changed", False),
        (4, "illegal", True),
    ]
    assert [die.key for die in seen.actions[0].new_dice] == ["location", "damage"]
    assert {(each.of, each.before, each.after) for each in seen.shifts if each.figure == "HP"} == {
        ("vera", "22/30", "30/30"),
        ("raider", "2/2", "0/2"),
    }
    fight.do(seen.command | {"resolve": {"4": "drop"}})
    assert fight.state() == seen.after


def test_the_ground_is_in_the_before_and_after():
    fight = start(
        encounter(size=[5, 5], creatures={"vera": creature(2, 2, weapons=["flamer"])}, actions=["attack east"])
    )
    (shift,) = fight.preview("amend 2 north").shifts
    assert (shift.of, shift.before, shift.after) == ("ground", "3,2 4,2 for 3 rounds", "2,0 2,1 for 3 rounds")


def test_previewing_an_insertion_does_not_show_the_next_actions_dice():
    foreseen, rolled = [], []
    for seed in range(6):
        fight = start(duel(seed=seed))
        foreseen.append(fight.preview("insert after 1 attack raider").actions[0].new_dice[0].face)
        rolled.append(fight.do("attack raider").dice[0].face)
    assert foreseen != rolled


def test_another_command_is_told_up_to_the_engines_first_die():
    creatures = {"vera": creature(2, 5, weapons=["frag_grenade"])}
    fight = start(encounter(creatures=creatures, actions=["throw frag at 3,5 hit=20", "end"]))
    seen = fight.preview("end")
    assert (seen.rolls, seen.after) == (True, None)
    assert "vera's frag grenade goes off at 3,5" in seen.lines
    assert not any("takes" in line or "Damage" in line for line in seen.lines)
    assert fight.preview("move 2,7").path == ((2, 6), (2, 7))
    assert fight.preview("undo").after == fight.state(at=2)


def test_previewing_the_finish_does_not_show_the_secret():
    fight = start(duel(actions=[HIT]))
    seen = str(to_data(fight.preview("finish")))
    assert fight.do("finish").events[0].secrets[0] not in seen
