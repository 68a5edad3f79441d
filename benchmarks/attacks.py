"""Attacks a second, replayed events a second, and whether either cost grows with the log.

Run it with `make bench`. The log goes in a temporary folder; set TMPDIR to measure another disk.
"""

import argparse
import platform
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import combatlog

ATTACKS: dict[str, dict[str, Any]] = {
    "pistol": {"target": "raider0"},
    "shotgun": {"target": "raider1"},
    "flamer": {"direction": "E"},
    "rocket": {"at": [9, 5]},
}
SAMPLES = 400


def encounter() -> dict[str, Any]:
    """Eight raiders who outlast the run, behind a crate that does too, so that every attack does its whole work."""
    raiders = {
        f"raider{n}": {"hp": 10**6, "evasion": 11, "at": [8 + n // 2, 5 + n % 2], "armor": {"physical": 2, "dr": 10}}
        for n in range(8)
    }
    return {
        "ruleset": "wasteland",
        "seed": "benchmark",
        "weapons": {
            "pistol": {"damage": "1d8+2"},
            "shotgun": {"damage": "2d6+2", "tags": ["Scatter", "Spread 50"]},
            "rocket": {"damage": "3d6+4", "tags": ["Blast 1"], "fuse": 0},
        },
        "cover": {"crate": {"at": [7, 5], "height": "half", "hardness": 2, "energy_resistance": 2}},
        "creatures": {
            "vera": {"hp": 10**6, "evasion": 12, "at": [2, 5], "bonus": 8, "weapons": list(ATTACKS)},
            **raiders,
        },
    }


def attack(weapon: str) -> dict[str, Any]:
    return {"do": "attack", "weapon": weapon, **ATTACKS[weapon]}


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def grow(fight: combatlog.Fight, events: int) -> None:
    for weapon in cycle(ATTACKS):
        events -= len(fight.do(attack(weapon)).events)
        if events <= 0:
            return


def measure(log: Path, fight: combatlog.Fight, chance: Random) -> Iterator[tuple[str, float]]:
    """One sample of each cost, in milliseconds."""
    for weapon in ATTACKS:
        command = attack(weapon)
        yield f"attack: {weapon}", timed(lambda: fight.do(command))  # noqa: B023 - called at once
    yield "undo", timed(lambda: fight.do({"do": "undo"}))
    at = chance.randint(1, fight.seq)
    yield "state(at=N)", timed(lambda: fight.state(at))

    def reopen() -> None:
        with combatlog.open(log) as other:
            other.state()

    yield "open and state()", timed(reopen)


def bare_commit(folder: Path) -> float:
    """What the disk alone takes, at the same durability."""
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as db:
        db.executescript("PRAGMA page_size=16384; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t(x)")
        return median(timed(lambda: db.execute("INSERT INTO t VALUES (?)", [b"x" * 3000])) for _ in range(SAMPLES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help="the size of the long log")
    sizes = 10_000, parser.parse_args().events
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}")
    with tempfile.TemporaryDirectory() as name:
        logs = [Path(name, "short.db"), Path(name, "long.db")]
        with combatlog.create(logs[0], encounter()) as short, combatlog.create(logs[1], encounter()) as long:
            grow(short, sizes[0])
            grow(long, sizes[1])
            events = sum(len(commit.events) for commit in long.commits())
            replay = median(timed(lambda: combatlog.fold(long.commits())) for _ in range(3))
            costs: dict[str, tuple[list[float], list[float]]] = {}
            chance = Random(1)
            for _ in range(SAMPLES):  # Interleaved, so that a noisy moment slows both logs alike.
                for side, fight in enumerate((short, long)):
                    for what, cost in measure(logs[side], fight, chance):
                        costs.setdefault(what, ([], []))[side].append(cost)
        print(f"\n{'ms, median (p95)':<20}" + "".join(f"{f'{size:,} events':>20}" for size in sizes))
        for what, sides in costs.items():
            print(f"{what:<20}" + "".join(f"{f'{median(s):.2f} ({quantiles(s, n=20)[-1]:.2f})':>20}" for s in sides))
        attacks = [cost for what, (_, long_log) in costs.items() if what.startswith("attack") for cost in long_log]
        print(f"\ndurable attacks a second, the four in turn: {1000 * len(attacks) / sum(attacks):,.0f}")
        print(f"replayed events a second, hashes checked: {1000 * events / replay:,.0f}")
        print(f"a bare durable INSERT on this disk: {bare_commit(Path(name)):.2f} ms")
        print(f"the long log: {logs[1].stat().st_size / events:.0f} bytes an event")


if __name__ == "__main__":
    main()
