from combatlog import to_data
from tests.support import duel, refusal, sheet, start, state

HIT = "attack raider hit=15 location=5 damage=4"


def outcomes(fight):
    return [(each.dispute, each.action, each.outcome, each.reason) for each in fight.disputes()]


def test_a_dispute_goes_from_claim_to_an_upheld_ruling_and_changes_nothing():
    fight = start(duel(actions=[HIT]))
    fight.do("""dispute #2: I didn't "force" it, because ask anyone""", author="ana")
    assert outcomes(fight) == [(3, 2, "open", None)]
    fight.do("rule 3 uphold because I saw it")
    (dispute,) = to_data(fight.disputes())
    assert (dispute["author"], dispute["claim"]) == ("ana", """I didn't "force" it, because ask anyone""")
    assert (dispute["outcome"], dispute["ruling"], dispute["ruled_by"]) == ("upheld", 4, "gm")
    assert state(fight) == state(fight, at=2)


def test_undo_passes_over_words_and_they_neither_end_redo_nor_change_the_dice():
    fight = start(duel(actions=[HIT]))
    rolled = fight.do("attack raider").dice
    fight.do("dispute 2 no")
    fight.do("undo")
    fight.do("rule 4 uphold because yes")
    fight.do("redo")
    assert state(fight) == state(fight, at=3)
    fight.do("undo")
    assert fight.do("attack raider").dice == rolled


def test_a_ruling_that_amends_is_one_commit_whose_words_outlast_an_undo():
    fight = start(duel(actions=[HIT, "dispute 2 it was a 5"]))
    assert fight.do("rule 3 amend hit=5 because so it was").kind == "amend"
    assert (sheet(fight, "raider")["hp"], outcomes(fight)) == (30, [(3, 2, "amended", "so it was")])
    assert "was settled in commit 4" in refusal(fight, "rule 3 uphold because no")
    fight.do("undo")
    assert (sheet(fight, "raider")["hp"], outcomes(fight)) == (24, [(3, 2, "amendment undone", "so it was")])
    fight.do("rule 3 amend setup raider armor.physical 2 because it was the armour")
    assert (sheet(fight, "raider")["hp"], outcomes(fight)) == (26, [(3, 2, "amended", "it was the armour")])


def test_numbers_go_without_saying_where_they_can_and_are_stored_all_the_same():
    fight = start(duel(actions=[HIT, "amend last damage=5", "dispute last no"]))
    assert fight.do("uphold because yes").command == {"do": "rule", "dispute": 4, "reason": "yes"}
    assert outcomes(fight) == [(4, 2, "upheld", "yes")]
    assert "which dispute? none is open" in refusal(fight, "uphold because yes")
    assert (fight.explain("last").action, fight.audit().ok) == (2, True)


def test_bad_disputes_and_rulings_are_refused():
    fight = start(duel(actions=[HIT, "dispute 2 no"]))
    assert "there is no commit 9" in refusal(fight, "dispute 9 no")
    assert "commit 3 is a dispute" in refusal(fight, "dispute 3 no")
    assert "needs its `claim`" in refusal(fight, "dispute 2")
    assert "needs an action's number" in refusal(fight, "dispute that")
    assert "needs its `reason`" in refusal(fight, "rule 3 uphold")
    assert "commit 2 is no dispute; open are #3 (about #2)" in refusal(fight, "rule 2 uphold because yes")
    assert "rule needs `uphold`" in refusal(fight, "rule 3 because yes")


def test_only_words_can_follow_the_finish():
    fight = start(duel(actions=[HIT, "finish"]))
    for command in ("undo", "redo", "end", "amend 2 hit=3", "finish"):
        assert "finished in commit 3" in refusal(fight, command)
    fight.do("dispute 2 no")
    assert "finished in commit 3" in refusal(fight, "rule 4 void because yes")
    fight.do("rule 4 uphold because it is over")
    assert fight.preview("void 2").after.creatures["raider"].hp == 30
    assert fight.audit().ok
