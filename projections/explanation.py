"""One action as the table would argue it, from its recorded events alone.

A ruleset's `reasons` module has `REASONS`, which break an event into details; `RULES`, the rule behind an event that
cites none; and `omissions`, for what plainly did not follow.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from combatlog.events import attacks, registry, table
from combatlog.events.base import Event, Roll
from combatlog.projections.answers import Die, Point, Rule
from combatlog.projections.narration import Names, tell_events, words
from combatlog.projections.rulebook import rulebook
from combatlog.projections.state import AnyState


def argue(events: Sequence[Event], before: AnyState, after: AnyState) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """The steps, and what did not happen."""
    names, own = Names(after, before), registry.part("projections", after.ruleset, "reasons")
    steps: list[Point] = []
    skipped = [Point(event.why, event.rule) for event in events if isinstance(event, attacks.RuleSkipped)]
    for run in _runs(event for event in events if not isinstance(event, attacks.RuleSkipped)):
        event = run[0]
        rule = own.RULES.get(type(event))
        rule = rule(event, events) if callable(rule) else rule or getattr(event, "rule", None)
        steps += [Point(line.text, rule, 0, line.tone) for line in tell_events(run, names, after.ruleset)]
        if reasons := own.REASONS.get(type(event)):
            steps += reasons(names, event)
    return tuple(steps), (*skipped, *own.omissions(names, events))


def _runs(events: Iterable[Event]) -> Iterator[list[Event]]:
    """A line of fire is one step, and any other event a step of its own."""
    for is_fire, run in groupby(events, lambda event: isinstance(event, table.TileIgnited)):
        found = list(run)
        yield from [found] if is_fire else ([event] for event in found)


def cited(ruleset: str, points: Iterable[Point]) -> dict[str, Rule]:
    book = rulebook(ruleset)
    return {point.rule: book[point.rule] for point in points if point.rule and point.rule in book}


def dice(rolls: Sequence[Roll], new: Sequence[int] = ()) -> tuple[Die, ...]:
    return tuple(Die(roll.key, roll.sides, roll.face, roll.by, place in new) for place, roll in enumerate(rolls))


def modifiers(found: Iterable[attacks.Modifier], to: str = "") -> Iterator[Point]:
    return (Point(f"{each.value:+} {words(each.name)}{to}", each.rule, 1) for each in found)


def defence(found: Sequence[attacks.Modifier]) -> Iterator[Point]:
    """The first is the figure to beat, and the rest change it."""
    for base in found[:1]:
        yield Point(f"against {base.name} {base.value}", base.rule, 1)
        yield from modifiers(found[1:], f", to {base.name}")
