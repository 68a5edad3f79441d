import pytest

from combatlog import Refused
from tests.engine.wasteland.scenes import (
    brush,
    each,
    end,
    full,
    gm,
    half,
    light,
    lost,
    move,
    one,
    scene,
    shoot,
    throw,
    wall,
    where,
)
from tests.support import creature, refusal, sheet, stacks, state


@pytest.mark.parametrize(("at", "total"), [((17, 20), 15), ((17, 21), 10), ((18, 6), 10), ((2, 20), 15)])
def test_board_distance_is_the_longer_of_the_two_axes(at, total):
    assert one(shoot(scene(raider=creature(*at))), "HitRolled")["total"] == total


@pytest.mark.parametrize(
    "parts",
    [
        {"raider": creature(2, 5)},
        {"cover": {"crate": half(2, 5)}},
        {"cover": {"crate": half(4, 4), "pillar": full(4, 4)}},
    ],
)
def test_board_distance_a_tile_holds_one_creature_or_one_cover_object(parts):
    with pytest.raises(Refused, match="both be on tile"):
        scene(**parts)


def test_board_distance_is_100_by_100_unless_size_says_otherwise():
    fight = scene()
    move(fight, 99, 99)
    assert where(fight, "vera") == (99, 99)
    refusal(fight, {"do": "move", "to": [100, 99]})


@pytest.mark.parametrize("tile", [[10, 5], [5, 7], [-1, 5], [2, -1]])
def test_board_distance_nothing_passes_the_edge(tile):
    fight = scene("Blast 1", size=[10, 7])
    refusal(fight, {"do": "move", "to": tile})
    refusal(fight, {"do": "attack", "at": tile})


@pytest.mark.parametrize(
    ("reach", "distance", "penalty"),
    [
        (None, 15, 0), (None, 16, 5), (None, 30, 5), (None, 31, 10), (None, 60, 10), (None, 61, 15),
        ("medium", 1, 0), ("medium", 30, 0), ("medium", 31, 5), ("long", 60, 0), ("long", 61, 5), ("extreme", 97, 0),
    ],
)  # fmt: skip
def test_board_range_costs_5_for_each_band_past_the_weapons(reach, distance, penalty):
    fight = scene(gun={"range": reach}, raider=creature(2 + distance, 5))
    assert one(shoot(fight), "HitRolled")["total"] == 15 - penalty


@pytest.mark.parametrize(
    ("per", "distance", "penalty"), [(3, 16, 2), (3, 31, 7), (5, 16, 0), (8, 31, 5), (-2, 16, 5), (4, 15, 0)]
)
def test_board_range_perception_takes_the_total_down_by_0_to_5(per, distance, penalty):
    fight = scene(vera={"special": {"per": per}}, raider=creature(2 + distance, 5))
    assert one(shoot(fight), "HitRolled")["total"] == 15 - penalty


@pytest.mark.parametrize(
    ("rules", "penalty"),
    [
        ({}, 7),  # Long is two bands out: 10, less PER 3.
        ({"close_range": 40, "medium_range": 40}, 0),
        ({"medium_range": 40}, 2),
        ({"long_range": 39}, 12),
        ({"default_range": "medium"}, 2),
        ({"range_penalty": 4}, 5),
        ({"range_penalty": 1}, 0),
        ({"per_limit": 1}, 9),
    ],
)
def test_board_range_follows_the_settings(rules, penalty):
    fight = scene(rules=rules, vera={"special": {"per": 3}}, raider=creature(42, 5))
    assert one(shoot(fight), "HitRolled")["total"] == 15 - penalty


@pytest.mark.parametrize(
    ("cover", "steps"),
    [
        ({}, 2),
        ({f"c{y}": half(3, y) for y in range(3, 8)}, 6),
        ({f"c{y}": full(3, y) for y in range(4, 7)}, 4),
        ({f"c{y}": brush(3, y) for y in range(3, 8)}, 2),
        ({"fence": wall((3, 0), (3, 20), "half")}, 2),
    ],
)
def test_board_move_takes_the_shortest_open_path(cover, steps):
    fight = scene(cover=cover, vera={"ap": 20})
    move(fight, 4, 5)
    assert (where(fight, "vera"), sheet(fight, "vera")["ap"]) == ((4, 5), 20 - steps)


@pytest.mark.parametrize("clear", [4, 5, 6])
def test_board_move_avoids_fire_on_a_tie(clear):
    fight = scene()
    light(fight, *[(3, y) for y in (4, 5, 6) if y != clear])
    assert one(move(fight, 4, 5), "CreatureMoved")["path"] == [[3, clear], [4, 5]]
    assert stacks(fight, "vera") == {}


def test_board_move_walks_through_fire_when_that_is_shorter():
    fight = scene(vera={"ap": 9})
    light(fight, (3, 4), (3, 5), (3, 6))
    move(fight, 4, 5)
    assert (sheet(fight, "vera")["ap"], stacks(fight, "vera")) == (7, {"burn": 1})


def test_board_move_follows_a_named_path_and_burns_on_the_way():
    fight = scene(vera={"ap": 9})
    light(fight, (2, 3))
    fight.do({"do": "move", "path": [[2, 4], [2, 3], [3, 4], [3, 5]]})
    assert (where(fight, "vera"), sheet(fight, "vera")["ap"], stacks(fight, "vera")) == ((3, 5), 5, {"burn": 1})


def test_board_move_refuses_a_path_that_skips_a_tile():
    refusal(scene(), {"do": "move", "path": [[3, 5], [5, 5]]})


@pytest.mark.parametrize(
    "parts",
    [
        {"cover": {"crate": half(3, 0)}},
        {"cover": {"pillar": full(3, 0)}},
        {"cover": {"door": wall((3, 0), (3, 1))}},
        {"raider": creature(3, 0)},
        {"raider": creature(3, 0, hp=0, max_hp=30)},
    ],
)
def test_board_move_is_blocked_by_cover_tiles_full_walls_and_the_living(parts):
    fight = scene(size=[10, 1], vera={"at": [2, 0]}, **{"raider": creature(9, 0), **parts})
    refusal(fight, {"do": "move", "to": [4, 0]})
    refusal(fight, {"do": "move", "path": [[3, 0], [4, 0]]})


def test_board_move_may_end_on_the_dead():
    fight = scene(raider=creature(3, 5))
    gm(fight, "kill", "raider")
    move(fight, 3, 5)
    assert where(fight, "vera") == (3, 5)


@pytest.mark.parametrize(
    "cover",
    [
        {"a": full(3, 5), "b": full(2, 6)},
        {"long": wall((3, 0), (3, 20))},
        {"a": wall((3, 0), (3, 6)), "b": wall((3, 6), (3, 20))},
    ],
)
def test_board_move_cannot_squeeze_diagonally_through_a_pinch_or_a_wall(cover):
    refusal(scene(cover=cover), {"do": "move", "path": [[3, 6]]})


def test_board_move_sets_off_a_mine_in_passing():
    fight = scene("Mine", "Blast 0", raider=creature(4, 4))
    throw(fight, (3, 5))
    end(fight)
    fight.do({"do": "move", "path": [[3, 5], [3, 6], [3, 7]]})
    assert (lost(fight), state(fight)["explosives"], where(fight, "raider")) == ({"raider": 10}, {}, (3, 7))


@pytest.mark.parametrize(
    ("at", "cover", "met"),
    [
        ((8, 5), {"a": full(5, 5)}, ["a"]),
        ((8, 5), {"a": full(5, 4), "b": full(5, 6)}, []),
        ((8, 5), {"a": full(1, 5), "b": full(9, 5)}, []),
        ((6, 9), {"a": full(4, 7)}, ["a"]),
        ((6, 9), {"a": full(4, 6)}, []),  # A corner is not enough.
        ((6, 9), {"a": full(4, 6), "b": full(4, 8)}, []),  # Two corners, but not the same one.
        ((6, 9), {"a": full(4, 6), "b": full(3, 7)}, ["a"]),
        ((6, 9), {"b": full(3, 7), "a": full(4, 6)}, ["b"]),
        ((6, 9), {"a": full(4, 6), "b": half(3, 7)}, []),
        ((5, 6), {"a": full(4, 5), "b": full(3, 6)}, ["a"]),  # A shallow line through the corner 4,6.
        ((4, 6), {"a": full(3, 5)}, ["a"]),
        ((4, 6), {"a": full(3, 6)}, ["a"]),
        ((8, 5), {"a": wall((5, 5), (5, 6))}, ["a"]),
        ((8, 5), {"a": wall((3, 5), (8, 5))}, []),
        ((8, 5), {"a": wall((4, 4), (7, 7))}, ["a"]),
        ((8, 5), {"a": wall((9, 0), (9, 9))}, []),
        ((6, 9), {"a": wall((4, 0), (4, 20))}, ["a"]),
        ((6, 9), {"a": wall((4, 0), (4, 7))}, []),  # Past a free end.
        ((6, 9), {"a": wall((4, 0), (4, 7)), "b": wall((4, 7), (4, 20))}, ["a"]),
        ((6, 9), {"b": wall((4, 7), (4, 20)), "a": wall((4, 0), (4, 7))}, ["b"]),
        ((6, 9), {"a": wall((4, 7), (4, 20)), "b": wall((4, 7), (20, 7))}, ["a"]),  # Into a room by its corner.
        ((6, 9), {"a": wall((4, 0), (4, 7)), "b": full(3, 7)}, ["a"]),
    ],
)
def test_board_line_of_fire_meets_the_same_cover_in_both_directions(at, cover, met):
    cover = {id: {**figures, "hardness": 1} for id, figures in cover.items()}
    fight = scene(cover=cover, raider=creature(*at, weapons=["gun"]))
    there = shoot(fight, 19)
    end(fight)
    back = shoot(fight, 19, by="raider", target="vera")
    assert each(there, "CoverAttenuated", "cover") == each(back, "CoverAttenuated", "cover") == met


def test_board_line_of_fire_passes_a_creature_whose_corner_it_touches():
    fight = scene(raider=creature(6, 9), left=creature(4, 6), right=creature(3, 7))
    shoot(fight, 11)
    assert lost(fight) == {"raider": 10}


@pytest.mark.parametrize(("listed", "damage"), [(("low", "high"), 10), (("high", "low"), 7)])
def test_board_line_of_fire_meets_the_first_listed_at_a_joint_of_a_half_wall_and_a_full_one(listed, damage):
    walls = {"low": wall((4, 0), (4, 7), "half", hardness=1), "high": wall((4, 7), (4, 20), hardness=3)}
    fight = scene(cover={id: walls[id] for id in listed}, raider=creature(6, 9))
    shoot(fight)
    assert lost(fight) == {"raider": damage}
