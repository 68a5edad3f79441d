import pytest

from tests.engine.savage.scenes import attack, caught, command, fighter, health, modifiers, one, scene, taken
from tests.support import events, refusal, sheet, state

GRENADE = {"delivery": "thrown", "range": [5, 10, 20]}
NOWHERE = {"at": None}


def crowd(**places):
    return {id: fighter(*at) for id, at in places.items()}


def orcs(number=6, **sheet):
    return {f"orc{n}": fighter(side="orcs", **sheet) for n in range(1, number + 1)}


@pytest.mark.parametrize(("template", "count"), [("small", 9), ("medium", 21), ("large", 37)])
def test_template_blast_is_a_disc(template, count):
    everyone = {f"c{x}_{y}": fighter(x, y) for x in range(26, 35) for y in range(26, 35)}
    commit = attack(scene(template, **everyone), at=[30, 30])
    assert len(caught(commit)) == len(taken(commit)) == count


def test_template_blast_aimed_at_a_creature_takes_its_tile_and_can_catch_its_attacker():
    commit = attack(scene("large", orc=fighter(13, 10)), target="orc")
    assert (one(commit, "AttackDeclared")["at"], caught(commit)) == ([13, 10], ["red", "orc"])


def test_template_blast_needs_a_place():
    fight = scene("small")
    assert "aimed at a place" in refusal(fight, command(fight, direction="E"))
    assert "off the board" in refusal(fight, command(fight, at=[100, 0]))


def test_template_cone_is_nine_inches_from_the_edge_of_the_base():
    places = crowd(
        near=(11, 10), beside=(12, 11), wide=(14, 11), wider=(18, 12), end=(19, 10), past=(20, 10), back=(9, 10)
    )
    assert caught(attack(scene("cone", **places), direction="E")) == ["near", "wide", "end"]
    assert "past" in caught(attack(scene("cone", red={"base": 2}, **places), direction="E"))


def test_template_stream_is_one_inch_by_twelve():
    places = crowd(near=(10, 9), beside=(11, 5), end=(10, 0))
    assert caught(attack(scene("cone", **places), direction="north", stream=True)) == ["near", "end"]
    assert caught(attack(scene("stream", **crowd(end=(22, 10), past=(23, 10))), direction="E")) == ["end"]


@pytest.mark.parametrize("template", [None, "small"])
def test_template_stream_needs_a_cone_weapon(template):
    fight = scene(template)
    assert "gun has no Cone" in refusal(fight, command(fight, stream=True))


def test_template_touched_leaves_out_a_base_that_only_touches_and_says_so():
    commit = attack(scene("stream", touching=fighter(15, 11), under=fighter(16, 11, base=1.01)), direction="E")
    assert caught(commit) == ["under"]
    assert [event["target"] for event in events(commit, "RuleSkipped", rule="template.touched")] == ["touching"]


def test_template_touched_points_any_way_and_spares_the_attacker():
    fight = scene("stream", **crowd(orc=(20, 13), east=(20, 10)))
    assert caught(attack(fight, target="orc", include=["red"])) == ["orc"]
    assert "point away" in refusal(fight, command(fight, at=[10, 10]))


def test_template_touched_gives_way_to_the_game_master():
    commit = attack(scene("small", **crowd(orc=(14, 10), far=(30, 30))), include="far", exclude="orc")
    assert (caught(commit), len(events(commit, "RuleOverridden"))) == (["far"], 2)


def test_template_location_has_one_roll_and_no_defences():
    cover = {"hedge": {"at": [13, 10], "height": "half"}}
    commit = attack(scene("small", cover=cover, orc=fighter(14, 10, dodge=4, parry=12), imp=fighter(15, 10)))
    assert (one(commit, "HitRolled")["target"], modifiers(commit), taken(commit)) == (None, {}, {"orc": 6, "imp": 6})


@pytest.mark.parametrize(
    ("delivery", "skill"),
    [("fired", "shooting"), ("thrown", "athletics"), ("breath", "athletics"), ("natural", "athletics")],
)
def test_template_skill_goes_by_the_delivery(delivery, skill):
    assert one(attack(scene("cone", gun={"delivery": delivery})), "TraitRolled")["trait"] == skill


@pytest.mark.parametrize("stream", [False, True])
def test_template_falter_harms_nobody_and_spends_the_shot(stream):
    fight = scene("cone", gun={"magazine": 3})
    commit = attack(fight, 3, stream=stream, include="orc")
    assert (caught(commit), health(fight), sheet(fight, "red")["ammo"]) == ([], (0, "fine"), {"gun": 2})
    assert [roll.key for roll in commit.dice] == ["trait", "wild"]


def test_template_falter_can_keep_the_shot_until_a_reroll_fires_it():
    fight = scene("cone", gun={"magazine": 3}, red={"bennies": 1}, rules={"falter_spends_shot": False})
    attack(fight, 3)
    assert sheet(fight, "red")["ammo"] == {"gun": 3}
    fight.do("reroll trait=5 wild=1")
    assert sheet(fight, "red")["ammo"] == {"gun": 2}


def test_template_falter_leaves_fire_to_the_game_master_and_it_harms_nobody():
    fight = scene("cone")
    fight.do("light 14,10 for 2")
    for _ in range(2):
        fight.do("end")
    assert ([fire["rounds"] for fire in state(fight)["burning"]], health(fight)) == ([1], (0, "fine"))


def test_template_mapless_hits_those_named():
    fight = scene("small", red=NOWHERE, **orcs())
    assert list(taken(attack(fight, targets=["orc2", "orc4", "orc5"]))) == ["orc2", "orc4", "orc5"]
    assert list(taken(attack(fight, target="orc1"))) == ["orc1"]
    assert "not on a map" in refusal(fight, command(fight, at=[3, 3]))
    assert "not on a map" in refusal(fight, {"do": "move", "to": [3, 3]})


@pytest.mark.parametrize(("template", "usual"), [("small", 2), ("medium", 3), ("large", 4), ("cone", 3), ("stream", 3)])
@pytest.mark.parametrize("crowding", [-1, 0, 2])
def test_template_mapless_takes_the_usual_number_of_a_group(template, usual, crowding):
    commit = attack(scene(template, red=NOWHERE, **orcs()), group=list(orcs()), crowding=crowding)
    assert caught(commit) == list(orcs(usual + crowding))


def test_template_mapless_takes_a_side_without_its_fallen_and_hidden():
    group = orcs() | {"orc1": fighter(side="orcs", incapacitated=True), "orc2": fighter(side="orcs", hidden=True)}
    fight = scene("small", red=NOWHERE, rules={"usual_targets": {"small": 3}}, **group)
    assert caught(attack(fight, group="Orcs")) == ["orc3", "orc4", "orc5"]


def test_template_mapless_blast_that_fails_hits_only_whom_the_game_master_names():
    fight = scene("small", red=NOWHERE, gun=GRENADE, **orcs())
    commit = attack(fight, 5, targets=["orc1"], range="medium")
    assert (taken(commit), [roll.key for roll in commit.dice]) == ({}, ["trait", "wild"])
    assert taken(attack(fight, 3, targets=["orc1"], include=["orc6"])) == {"orc6": 6}


def stray(fight, at, faces, clock=12, **fields):
    return attack(fight, 2, 1, {"deviation": faces, "clock": clock}, at=at, **fields)


@pytest.mark.parametrize(
    ("delivery", "faces", "inches"), [("thrown", [6], 6), ("breath", [6], 6), ("fired", [6, 6], 12)]
)
def test_deviation_distance_is_one_die_or_two_that_do_not_ace(delivery, faces, inches):
    commit = stray(scene("small", gun={"delivery": delivery}), [50, 10], faces)
    assert one(commit, "AttackDeviated")["landed"] == [50 + inches, 10]
    assert [roll.face for roll in commit.dice if roll.key == "deviation"] == faces


@pytest.mark.parametrize(("x", "inches"), [(20, 2), (25, 4), (30, 6), (40, 8)])
def test_deviation_distance_grows_with_the_range(x, inches):
    commit = stray(scene("small", gun={"range": [10, 15, 20]}), [x, 10], [1, 1])
    assert one(commit, "AttackDeviated")["distance"] == inches


@pytest.mark.parametrize(("at", "landed"), [([15, 10], [17.5, 10]), ([10, 10], [10, 10]), ([13, 14], [14.5, 16])])
def test_deviation_distance_is_at_most_half_the_way(at, landed):
    assert one(stray(scene("small", gun=GRENADE), at, 6), "AttackDeviated")["landed"] == landed


@pytest.mark.parametrize(
    ("at", "clock", "landed"),
    [([20, 10], 12, [22, 10]), ([20, 10], 3, [20, 12]), ([20, 10], 6, [18, 10]), ([20, 10], 9, [20, 8]),
     ([10, 0], 3, [12, 0]), ([10, 0], 12, [10, -2]), ([20, 10], 1, [21.73, 11]), ([20, 20], 3, [18.59, 21.41])],
)  # fmt: skip
def test_deviation_clock_faces_away_from_the_attacker(at, clock, landed):
    assert one(stray(scene("small", gun={"delivery": "thrown"}), at, 2, clock), "AttackDeviated")["landed"] == landed


def test_deviation_clock_can_bring_it_back_on_the_attacker_with_no_bonus_die():
    assert taken(stray(scene("medium", gun=GRENADE, orc=fighter(15, 10)), [14, 10], 5, 6)) == {"red": 6}


def test_explain_and_preview_draw_the_template_and_both_points():
    fight = scene("small", gun=GRENADE)
    assert [mark.kind for mark in fight.preview("attack 14,10").marks] == ["shot", "aim", "area"]
    marks = {mark.kind: mark.points for mark in fight.explain(stray(fight, [14, 10], 1, 3).seq).marks}
    assert (marks["aim"], marks["landing"]) == (((14.5, 10.5),), ((14.5, 11.5),))
    assert (min(y for _, y in marks["area"]), max(y for _, y in marks["area"])) == (10.5, 12.5)
