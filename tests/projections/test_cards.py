import pytest

from tests.support import duel, start

ARMED = {"weapons": ["gun"], "ammo": {"gun": 0}}
GUN = {"gun": {"damage": "2d6", "magazine": 2}}
SETUPS = {
    "wasteland": duel(
        weapons=GUN, creatures={id: {"at": [n, 0], "hp": 9, "evasion": 9, **ARMED} for n, id in enumerate("ab")}
    ),
    "savage": {"ruleset": "savage", "weapons": GUN, "creatures": {id: {"toughness": 5, **ARMED} for id in "ab"}},
}


@pytest.mark.parametrize("ruleset", SETUPS)
def test_a_reload_is_offered_only_to_whoever_may_do_it_now(ruleset):
    fight = start(SETUPS[ruleset])
    for offered in ({"a": 1, "b": 0}, {"a": 0, "b": 1}):
        assert {id: len(card["deeds"]) for id, card in fight.view()["cards"].items()} == offered
        fight.do("end")
