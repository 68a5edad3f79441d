import pytest

from tests.support import creature, encounter, events, refusal, sheet, start, state

STEEL = {"height": "full", "material": "steel"}
THIN = {
    "north": {"from": [5, 0], "to": [5, 2], **STEEL},
    "door": {"from": [5, 2], "to": [5, 3], "door": "closed", **STEEL},
    "south": {"from": [5, 3], "to": [5, 5], **STEEL},
}
TILED = {f"wall{y}": {"at": [5, y], **STEEL} for y in (0, 1, 3, 4)} | {
    "door": {"at": [5, 2], "door": "closed", **STEEL}
}
WEAPONS = {
    "pistol": {"damage": "5"},
    "jet": {"damage": "5", "tags": ["Line 5"]},
    "bomb": {"damage": "5", "tags": ["Blast 4", "Ignite 1"], "fuse": 0},
}
both_kinds = pytest.mark.parametrize("cover", [THIN, TILED], ids=["thin", "tiled"])


def hall(cover, *actions, **raider):
    creatures = {"vera": creature(4, 2, weapons=list(WEAPONS)), "raider": creature(7, 2, **raider)}
    return start(encounter(size=[10, 5], cover=cover, weapons=WEAPONS, creatures=creatures, actions=list(actions)))


@both_kinds
@pytest.mark.parametrize(
    "attack", ["attack raider with pistol hit=19", "attack east hit:raider=19", "throw 3,2 hit=20"]
)
def test_a_door_shelters_only_while_it_is_closed(cover, attack):
    assert sheet(hall(cover, attack), "raider")["hp"] == 30
    assert sheet(hall(cover, "open", attack), "raider")["hp"] == 25
    assert sheet(hall(cover, "open", "close", attack), "raider")["hp"] == 30


@both_kinds
def test_a_door_bars_the_way_only_while_it_is_closed(cover):
    fight = hall(cover)
    assert "no open path" in refusal(fight, "move 6,2")
    fight.do("open the door")
    assert events(fight.do("move 6,2"), "CreatureMoved")[0]["path"] == [[5, 2], [6, 2]]


@both_kinds
def test_fire_spreads_through_an_open_doorway(cover):
    def alight(*actions):
        return {tuple(fire["at"]) for fire in state(hall(cover, *actions, "throw 3,2 hit=20"))["burning"]}

    assert not {(5, 2), (6, 2)} & alight()
    assert {(5, 2), (6, 2)} <= alight("open")


def test_the_commit_names_the_door_and_who_opened_it_and_undo_shuts_it():
    fight = hall(THIN)
    assert fight.do("open").command == {"do": "open", "target": "door", "by": "vera"}
    fight.do("undo")
    assert state(fight)["cover"]["door"]["door"] == "closed"
    assert events(fight.do("open at 5,2"), "DoorOpened", cover="door")


def test_a_door_does_not_close_on_a_creature_and_finds_a_hidden_one():
    assert "vera is in the way" in refusal(hall(TILED, "open", "move 5,2"), "close")
    fight = hall(TILED, "open", "raider move 5,2", "close", hidden=True)
    assert (sheet(fight, "raider")["hidden"], state(fight)["cover"]["door"]["door"]) == (False, "open")


def test_a_players_hidden_creature_does_not_feel_out_an_ambush():
    creatures = {"rogue": creature(1, 1, hidden=True, player="ana"), "lurker": creature(3, 1, hidden=True)}
    fight = start(encounter(creatures=creatures))
    assert events(fight.do("rogue move 3,1"), "CreatureRevealed", creature="lurker")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("raider open", "no door is beside 7,2; the nearest is door, at 5,2 to 5,3"),
        ("raider open door", "raider is not beside door"),
        ("close", "door is already closed"),
        ("open north", "north is not a door"),
        ("open dor", "did you mean 'door'"),
    ],
)
def test_a_door_that_cannot_swing_says_why(line, message):
    assert message in refusal(hall(THIN), line)


def test_two_doors_equally_near_must_be_told_apart():
    fight = hall(THIN | {"back": {"from": [4, 2], "to": [4, 3], "door": "closed", **STEEL}})
    assert "say which door: door at 5,2 to 5,3 or back at" in refusal(fight, "open")
    fight.do("open back")
    assert events(fight.do("open"), "DoorOpened", cover="door")
