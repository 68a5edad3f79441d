import combatlog
from tests.support import duel, refusal, sheet, start, state


def test_undo_and_redo_go_any_number_of_steps_across_restarts(log):
    def do(line):
        with combatlog.open(log) as fight:
            fight.do(line)
            return state(fight)

    with combatlog.open(log) as fight:
        states = [state(fight)]
    states += [do(line) for line in ("attack raider hit=19", "end", "move 8,8", "remove vera", "light 1,1")]
    assert [do("undo") for _ in range(5)] == states[-2::-1]
    assert [do("redo") for _ in range(5)] == states[1:]


def test_the_setup_cannot_be_undone_and_a_new_action_ends_redo():
    fight = start(duel())
    assert "nothing to undo" in refusal(fight, "undo")
    for line in ("end", "undo", "move 3,5"):
        fight.do(line)
    assert "nothing to redo" in refusal(fight, "redo")


def test_a_miss_that_changed_nothing_is_still_what_undo_takes_back():
    fight = start(duel(actions=["hurt raider 5", "attack raider hit=1"]))
    assert fight.do("undo").events[0].action == 3
    assert sheet(fight, "raider")["hp"] == 25


def test_undo_appends_and_the_past_stays_as_played():
    fight = start(duel(actions=["hurt raider 50"]))
    before = list(fight.commits())
    fight.do("undo")
    assert list(fight.commits())[:2] == before
    assert [state(fight, at)["creatures"]["raider"]["hp"] for at in (1, 2, 3)] == [30, 0, 30]


def test_an_undo_carries_only_what_differs():
    restored = start(duel(actions=["hurt raider 5"])).do("undo").events[1]
    assert (list(restored.creatures), restored.cover, restored.weapons, restored.burning) == (["raider"], {}, {}, None)
