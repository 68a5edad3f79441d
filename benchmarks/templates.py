"""Savage templates: a Large Blast among 200 creatures, one on a map of 5,000 walls, and their previews."""

from random import Random
from typing import Any

from harness import heading, is_quick, show, timed

import combatlog

SIDE = 100
HIT = {"do": "attack", "at": [50, 50], "dice": {"trait": [8, 1], "wild": [1]}}
MISS = {**HIT, "dice": {"trait": [2], "wild": [1], "deviation": [1, 1], "clock": [1]}}


def encounter(walls: int) -> dict[str, Any]:
    """The creatures stand shoulder to shoulder, so the blast catches as many as it can: 37."""
    chance = Random(1)
    crowd = {
        f"orc{n}": {"at": [43 + n % 15, 44 + n // 15], "toughness": 9, "wild_card": n % 4 == 0} for n in range(199)
    }
    corners = chance.sample([(x, y) for x in range(SIDE - 1) for y in range(SIDE - 1)], walls)
    cover = {
        f"wall{n}": {"from": [x, y], "to": [x + n % 2, y + 1 - n % 2], "obstacle": 2}
        for n, (x, y) in enumerate(corners)
    }
    red = {"at": [30, 50], "toughness": 6, "wild_card": True, "bennies": 3, "skills": {"shooting": "d8"}}
    return {
        "ruleset": "savage",
        "seed": "benchmark",
        "weapons": {"shell": {"damage": "3d6", "template": "large", "range": [24, 48, 96]}},
        "creatures": {"red": {**red, "weapons": ["shell"]}, **crowd},
        "cover": cover,
    }


def milliseconds(fight: combatlog.Fight, command: dict[str, Any], samples: int) -> list[float]:
    """From the command to its commit, in memory. Each is undone, so that every sample has all its victims."""
    taken = []
    for _ in range(samples + 1):
        taken.append(timed(fight.do, command) * 1000)
        victims = sum(event.type == "DamageApplied" for event in next(fight.commits(fight.seq - 1)).events)
        if victims < 35:
            raise SystemExit(f"the blast caught only {victims}")
        fight.do("undo")
    return taken[1:]


def main() -> None:
    samples = 3 if is_quick(__doc__) else 100
    for title, walls, most in (("in the open", 0, 5), ("among 5,000 walls", 5000, 10)):
        heading(f"A Large Blast among 200 creatures, {title}, in milliseconds")
        with combatlog.create(":memory:", encounter(walls)) as fight:
            show("a hit with a raise", milliseconds(fight, HIT, samples), most=most)
            show("a miss that deviates", milliseconds(fight, MISS, samples), most=most)
            previews = [timed(fight.preview, HIT) * 1000 for _ in range(samples // 20 + 2)]
            show("its preview, with every deviation", previews[1:])


if __name__ == "__main__":
    main()
