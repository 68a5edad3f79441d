"""What a viewer's feed costs: following it, on a bare board and among 5,000 walls, and opening it on a long log."""

import tempfile
from itertools import islice
from time import process_time
from typing import Any

from fights import ATTACKS, FIGHTS, encounter
from harness import heading, is_quick, show, timed

import combatlog
from combatlog.seat import Seat

VIEWERS = ("gm", "ana")


def table(walls: int) -> dict[str, Any]:
    setup = encounter()
    for attack in ATTACKS.values():
        setup["creatures"][attack["by"]]["player"] = "ana" if attack["by"] == "vera" else attack["by"]
    setup["creatures"]["lurker"] = {"at": [6, 5], "hp": 10**6, "evasion": 9, "hidden": True}
    corners = ((20 + n % 70, 20 + n // 70) for n in range(walls))
    wall = {"height": "full", "material": "brick"}
    setup["cover"] |= {f"wall{x}_{y}": {"from": [x, y], "to": [x + 1, y], **wall} for x, y in corners}
    return setup


def follow(walls: int, commits: int) -> None:
    heading(f"Polling after each commit, 11 creatures and {walls:,} walls, ms of CPU")
    with combatlog.create(":memory:", table(walls)) as fight:
        followers = {viewer: Seat(fight, viewer).follower() for viewer in VIEWERS}
        costs: dict[str, list[float]] = {viewer: [] for viewer in VIEWERS}
        for command in islice(FIGHTS["skirmish"](), commits):
            fight.do(command)
            for viewer, follower in followers.items():
                start = process_time()
                follower.poll()
                costs[viewer].append(1000 * (process_time() - start))
        for viewer in VIEWERS:
            show(viewer, costs[viewer], most=1)


def open_long(commits: int) -> None:
    heading(f"A player's view of a log of {commits:,} commits, from opening the file, ms")
    with tempfile.TemporaryDirectory() as folder:
        with combatlog.create(":memory:", table(0)) as fight:
            for command in islice(FIGHTS["skirmish"](), commits):
                fight.do(command)
            combatlog.import_log(log := f"{folder}/long.db", fight.export()).close()

        def look() -> None:
            with combatlog.open(log) as opened:
                Seat(opened, "ana").view()

        show("the first time ever", [1000 * timed(look)], ".0f")
        show("any later time", [1000 * timed(look) for _ in range(5)], ".1f")


if __name__ == "__main__":
    quick = is_quick(__doc__)
    follow(0, 60 if quick else 600)
    follow(5000, 20 if quick else 600)
    open_long(600 if quick else 10_000)
