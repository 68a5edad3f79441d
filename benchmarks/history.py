"""Amending the first of 500 actions, and explaining an action in a short log and in one ten times as long."""

from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import fights
from harness import heading, interleaved, is_quick, ratios, show, timed

import combatlog


def played(path: Path, actions: int) -> combatlog.Fight:
    """One action in 20 is undone and made again, so that a longer log has more to pass over too."""
    fight = combatlog.create(path, fights.encounter())
    for number, command in enumerate(islice(fights.skirmish(), actions)):
        fight.do(command)
        if number % 20 == 19:
            fight.do("undo")
            fight.do(command)
    return fight


def main() -> None:
    actions = 50 if is_quick(__doc__) else 500
    with TemporaryDirectory() as folder, ExitStack() as stack:
        short, long = (stack.enter_context(played(Path(folder, f"{n}.db"), actions * n)) for n in (1, 10))
        heading("Explaining an action, in ms for each of 20")
        # The same actions in both, and the last ones of each, since the cost depends on the nearest snapshot.
        for where, first in (("early", lambda fight: 10), ("late", lambda fight: fight.seq - 20)):
            seconds = interleaved(
                {
                    name: lambda fight=fight, first=first: [fight.explain(first(fight) + n) for n in range(20)]
                    for name, fight in (("short", short), ("long", long))
                },
                rounds=9,
            )
            show(f"{where}, in {short.seq:,} commits", [each * 50 for each in seconds["short"]])
            show(f"{where}, in {long.seq:,} commits, against that", ratios(seconds["long"], seconds["short"]), most=1.5)

        heading(f"Amending the first action of {actions}, in seconds")
        amendments = {
            "its roll": {"action": 2, "set": {"modifier": -30}},
            "the setup's armour": {
                "action": 1,
                "set": {"creatures": {id: {"armor": {"dr": 50}} for id in short.state().creatures}},
            },
        }
        for name, amendment in amendments.items():
            samples = []
            for _ in range(5):
                samples.append(timed(short.do, {"do": "amend", **amendment, "resolve": {"*": "drop"}}))
                revised = len(next(short.commits(short.seq - 1)).events) - 2
                short.do("undo")
            show(f"{name}, which changes {revised} actions", samples, most=1)


if __name__ == "__main__":
    main()
