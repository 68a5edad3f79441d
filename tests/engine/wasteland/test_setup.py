import pytest

import combatlog
from tests.support import creature, duel, encounter, sheet, start, state


def vera(**fields):
    return {"creatures": {"vera": creature(2, 5, **fields)}}


def gun(**fields):
    return {"weapons": {"pistol": {"damage": "1d6", **fields}}}


def wall(**fields):
    return {"cover": {"wall": {"height": "full", **fields}}}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"ruleset": "wastland"}, "did you mean 'wasteland'"),
        ({"ruleset": None}, "names no ruleset"),
        ({"creature": {}}, "did you mean 'creatures'"),
        ({"size": [5, 5]}, "vera: 2,5 is off the board"),
        ({"size": [5000, 5]}, "size"),
        ({"seed": 1.5}, "`seed` should be"),
        ({"actions": "end"}, "`actions` should be a list"),
        ({"rules": {"scatter_need_damage": False}}, "did you mean 'scatter_needs_damage'"),
        ({"rules": {"locations": {"head": [1, 3]}}}, "each face from 1 to 20"),
        ({"creatures": {"a": creature(1, 1), "b": creature(1, 1)}}, "a and b can't both be on tile 1,1"),
        ({"creatures": {"a\x1b[2J": creature(1, 1)}}, "can't be an id"),
        ({"creatures": {"vera": {"hp": 3, "at": [1, 1]}}}, "creatures.vera.evasion is missing"),
        (vera(evasoin=3), "creatures.vera: unknown field 'evasoin'; did you mean 'evasion'"),
        (vera(hp=True), "creatures.vera.hp: should be a whole number, not True"),
        (vera(hp="lots"), "should be a whole number, not 'lots'"),
        (vera(hp=0), "at least 1"),
        (vera(hp=31, max_hp=30), "above max_hp"),
        (vera(weapons=["flamr"]), "creatures.vera: unknown weapon 'flamr'; did you mean 'flamer'"),
        (vera(weapons=["frag"]), "did you mean 'frag_grenade'"),
        (vera(weapons=["shotgun"], skills={"smallguns": 3}), "did you mean 'small_guns'"),
        (vera(milestones=["shockwav"]), "did you mean 'shockwave'"),
        (vera(armor={"hed": {"physical": 1}}), "did you mean 'head'"),
        (vera(armor={"dr": 101}), "armor.dr"),
        (gun(tags=["Brun 3"]), "unknown tag 'Brun'; did you mean 'burn'"),
        (gun(tags=["Burn"]), "needs a number"),
        (gun(tags=["Scatter 2"]), "takes no number"),
        (gun(tags=["Line 5", "Blast 2"]), "can't be both Line and Blast"),
        (gun(damage="999999d6"), "too many dice"),
        (gun(damage="1d6 enrgy"), "did you mean 'energy'"),
        (gun(damage=None), "weapons.pistol: damage is missing"),
        (gun(crit="1d1"), "explode for ever"),
        (gun(loads=["bukshot"]), "did you mean 'buckshot'"),
        (wall(at=[2, 5]), "wall and vera can't both be on tile 2,5"),
        (wall(at=[1, 1], material="conrete"), "did you mean 'concrete'"),
        (wall(**{"from": [1, 1]}), "either `at`"),
        (wall(**{"from": [1, 1], "to": [1, 1]}), "same point"),
        (wall(**{"from": [1, 1], "to": [1, 101]}), "off the 100 x 100 board"),
        (wall(**{"from": [1, 1], "to": [1, float("nan")]}), "number of tiles"),
        ({"cover": {"vera": {"at": [1, 1], "height": "half"}}}, "both a creature and a cover object"),
    ],
)
def test_a_bad_encounter_gets_its_cause(parts, message):
    with pytest.raises(combatlog.Refused) as refused:
        start(duel(**parts))
    assert message in str(refused.value)


def test_a_sheet_can_start_a_creature_hurt():
    hurt = vera(hp=9, max_hp=20, rads=4, limbs={"Left Arm": 0}, statuses={"bleed": 2}, weapons="shotgun")
    hurt["creatures"]["vera"] |= {"ammo": {"shotgun": 1}, "loads": {"shotgun": "slug"}}
    found = sheet(start(encounter(**hurt)), "vera")
    assert (found["hp"], found["max_hp"], found["rads"], found["statuses"]["bleed"]["stacks"]) == (9, 20, 4, 2)
    assert (found["limbs"]["left_arm"], found["limbs"]["right_arm"]) == (0, 8)
    assert (found["ammo"], found["loads"]) == ({"shotgun": 1}, {"shotgun": "slug"})


def test_a_weapon_can_be_based_on_a_standard_one_and_a_load_can_be_replaced():
    parts = {"weapons": {"pistol": {"base": "shotgun", "magazine": 2}}, "loads": {"slug": {"damage": "9"}}}
    weapon = state(start(duel(**parts)))["weapons"]["pistol"]
    assert (weapon["magazine"], weapon["ap"], weapon["published"]) == (2, 3, None)
    assert weapon["loads"][1]["damage"] == [{"dice": "9", "type": "physical"}]


def test_the_encounter_that_was_passed_in_is_left_alone():
    setup = duel(actions=["end"])
    start(setup)
    assert setup == duel(actions=["end"])


def test_an_empty_encounter_can_be_filled_at_the_table():
    fight = start(encounter(actions=["end"]))
    assert fight.state().turn is None
    fight.do("add dog at 1,1 hp 5 evasion 12")
    assert fight.state().turn == "dog"
