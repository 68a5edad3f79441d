"""The engine's dice, keyed by the secret and recorded face by face, beside the `d20` package's.

Both cache their parsing, and neither is asked for a roll as text.
"""

from importlib.metadata import version
from statistics import fmean

import d20
from harness import heading, interleaved, is_quick, ratios, show

from combatlog.engine.dice import Dice

# As the standard weapons roll them, with each one's mean.
EXPRESSIONS = {"1d20+5": 15.5, "1d8+2": 6.5, "2d6+2": 9, "3d6+4": 14.5}
ROLLS = 2000
SECRET = bytes(range(32))


def ours(expressions: list[str]) -> list[int]:
    """A command makes its own Dice, and an attack rolls about four expressions with them."""
    totals = []
    for slot in range(ROLLS // len(expressions)):
        dice = Dice(SECRET, slot, "vera", {}, None)
        totals += [dice.total("damage", expression, "damage")[0] for expression in expressions]
    return totals


def theirs(expressions: list[str]) -> list[int]:
    totals = []
    for _ in range(ROLLS // len(expressions)):
        totals += [d20.roll(expression).total for expression in expressions]
    return totals


def main() -> None:
    rounds, expressions = 2 if is_quick(__doc__) else 30, list(EXPRESSIONS)
    for roll in (ours, theirs):
        if abs(fmean(roll(expressions)) - fmean(EXPRESSIONS.values())) > 0.5:
            raise SystemExit(f"{roll.__name__}: the mean of the rolls is wrong")
    heading(f"{', '.join(expressions)} in turn, beside d20 {version('d20')}")
    seconds = interleaved({"combatlog": lambda: ours(expressions), "d20": lambda: theirs(expressions)}, rounds)
    for side, samples in seconds.items():
        show(f"{side}, rolls a second", [ROLLS / each for each in samples], ",.0f")
    show("our speed / d20", ratios(seconds["d20"], seconds["combatlog"]), least=5)


if __name__ == "__main__":
    main()
