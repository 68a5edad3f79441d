"""An attack's odds, worked out with icepool. No die is rolled."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import dist
from typing import Any, NamedTuple

import icepool  # type: ignore[import-untyped,unused-ignore]

from combatlog.engine.expressions import parse
from combatlog.engine.forecast import Forecast, Odds
from combatlog.engine.savage import aim, area, attack, damage, deviation, health, obstacles, traits
from combatlog.engine.savage.action import Action
from combatlog.engine.savage.commands import Attack
from combatlog.engine.savage.templates import BLAST_RADII, Blast
from combatlog.events.base import Point
from combatlog.events.savage.records import Creature

RARITY = 1_000_000  # A run of aces is followed until it is rarer than one in this many.
CHANCES = ("Shaken or worse", "Wounded", "Incapacitated")


class Roll(NamedTuple):
    miss: Fraction
    hit: Fraction  # With no raise.
    raised: Fraction


class Way(NamedTuple):
    """One way of being caught."""

    raised: bool
    obstacle: int


def depth(sides: int) -> int:
    """The most aces in a row that are followed."""
    return next(aces for aces in range(RARITY) if sides ** (aces + 1) > RARITY)


@lru_cache(maxsize=32)
def acing(sides: int) -> Any:
    return icepool.d(sides).explode(depth=depth(sides))


@lru_cache(maxsize=256)
def trait_odds(die: int, wild_card: bool, bonus: int, needs: int) -> Roll:
    best = icepool.highest(acing(die), acing(traits.WILD_DIE)) if wild_card else acing(die)
    critical = Fraction(1, die * traits.WILD_DIE)  # Two 1s, whether the second is the Wild Die's or confirms.

    def at_least(total: int) -> Fraction:
        chance: Fraction = best.probability(">=", total - bonus)
        return chance - critical * (1 + bonus >= total)

    success, raised = at_least(needs), at_least(needs + traits.RAISE)
    return Roll(1 - success, success - raised, raised)


@lru_cache(maxsize=64)
def damage_odds(expression: str) -> Any:
    dice, flat = parse(expression)
    counts = Counter(sides for _, sides in dice)
    return sum((number @ acing(sides) for sides, number in counts.items()), icepool.Die([flat]))


@lru_cache(maxsize=1024)
def _harm(expression: str, obstacle: int, thresholds: tuple[int, ...]) -> tuple[Fraction, ...]:
    """The mean damage, and the chance of reaching each threshold."""
    dealt = [(max(0, total - obstacle), ways) for total, ways in damage_odds(expression).items()]
    reached = (sum(ways for amount, ways in dealt if amount >= threshold) for threshold in thresholds)
    whole = damage_odds(expression).denominator()
    return tuple(Fraction(figure, whole) for figure in (sum(amount * ways for amount, ways in dealt), *reached))


def forecast(action: Action, command: Attack) -> Forecast:
    declared = attacker, weapon, plan, test, _ = aim.declare(action, command)
    roll = trait_odds(test.die, attacker.wild_card, test.bonus, test.needs)
    shape = area.shape_of(attacker, plan)
    victims = area.lay(action, attacker, plan, shape, hit=True) if plan.template else [action.creature(plan.target)]
    ways: dict[str, dict[Way, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for victim, shelter in area.sheltered(action, attacker, plan, shape, victims):
        for raised, chance in ((False, roll.hit), (True, roll.raised)):
            ways[victim.id][Way(raised, _sum(shelter))] += chance
    aimed_at = set(ways)
    if plan.template in BLAST_RADII:
        for (id, obstacle), chance in _strays(action, declared).items():
            ways[id][Way(False, obstacle)] += roll.miss * chance
    source = damage.source_of(action, attacker, weapon, plan)
    role = source.cause if plan.template else "target"
    caught = sorted(map(action.creature, ways), key=lambda victim: (victim.id not in aimed_at, victim.listed))
    sides = sorted({traits.WILD_DIE, test.die, *(sides for _, sides in parse(source.dice).dice)})
    depths = ", ".join(f"{depth(each)} on a d{each}" for each in sides)
    return Forecast(
        events=tuple(action.events),
        success=float(1 - roll.miss),
        odds=tuple(
            _odds(
                action, declared, source, victim, ways[victim.id], role if victim.id in aimed_at else "if it deviates"
            )
            for victim in caught
        ),
        notes=(f"Aces are followed to a depth of {depths}. Soak and Bennies are not counted.",),
    )


def _sum(shelter: obstacles.Obstacles) -> int:
    return sum(figure for _, figure in shelter)


def _landings(action: Action, declared: aim.Declared) -> Iterator[tuple[Point | None, Fraction]]:
    attacker, weapon, plan, *_ = declared
    if not (attacker.at and plan.at):
        yield None, Fraction(1)
        return
    inches = deviation.dice_for(action, weapon) @ icepool.d(deviation.DIE)
    ways: Counter[Point] = Counter()
    for rolled, quantity in inches.items():
        for clock in range(deviation.HOURS):
            ways[deviation.landing(attacker.at, plan.at, rolled * deviation.MULTIPLES[plan.band], clock)] += quantity
    yield from ((point, Fraction(quantity, ways.total())) for point, quantity in ways.items())


def _strays(action: Action, declared: aim.Declared) -> dict[tuple[str, int], Fraction]:
    """Given that a blast fails: the chance that it catches each creature behind each figure of obstacles."""
    attacker, _, plan, *_ = declared
    radius, say = BLAST_RADII[plan.template or ""], plan.say
    reach = deviation.limit(attacker.at, plan.at) + radius + 1 if attacker.at and plan.at else 0
    near = [
        creature
        for creature in action.living()
        if creature.id not in (*say.include, *say.exclude)
        and (creature.at and plan.at and dist(creature.at, plan.at) <= reach + creature.base / 2)
    ]
    found: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for point, chance in _landings(action, declared):
        shape = Blast(point, radius) if point else None
        caught = [*map(action.creature, say.include), *(each for each in near if shape and area.is_under(shape, each))]
        for victim, shelter in area.sheltered(action, attacker, plan, shape, caught):
            found[victim.id, _sum(shelter)] += chance
    return found


def _odds(
    action: Action,
    declared: aim.Declared,
    source: damage.Source,
    victim: Creature,
    ways: dict[Way, Fraction],
    role: str,
) -> Odds:
    stays = Fraction(1)
    if attack.may_evade(declared.weapon, declared.plan, victim.id):
        test = damage.evasion(action, victim)
        stays = trait_odds(test.die, victim.wild_card, test.bonus, test.needs).miss
    toughness = victim.toughness - health.pierced(victim, source.piercing)
    thresholds = tuple(
        toughness + traits.RAISE * (0 if wounds == 1 and victim.shaken else wounds)
        for wounds in (0, 1, health.falls_at(victim) - victim.wounds)
    )
    figures = [Fraction(0)] * (1 + len(thresholds))
    for way, chance in ways.items():
        harm = _harm(source.dice + f"+{damage.BONUS_DIE}" * way.raised, way.obstacle, thresholds)
        figures = [figure + chance * stays * part for figure, part in zip(figures, harm, strict=True)]
    mean, *chances = map(float, figures)
    hit = float(stays * sum(ways.values()))
    return Odds(target=victim.id, role=role, hit=hit, damage=mean, chances=dict(zip(CHANCES, chances, strict=True)))
