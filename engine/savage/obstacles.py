"""damage.obstacle, and cover's penalty to a direct attack."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from combatlog.engine.geometry import FINE, HALF, ends, fine, line_of_fire, met_near_end, nearby, seal
from combatlog.engine.savage import terms
from combatlog.engine.savage.action import Action
from combatlog.engine.say import EVERYONE, named_cover
from combatlog.events.attacks import RuleOverridden
from combatlog.events.base import Point, Tile
from combatlog.events.records import Height, Say
from combatlog.events.savage.records import Cover, Creature, LastAttack

Obstacles = tuple[tuple[str, int], ...]


def unmapped_cover(action: Action) -> tuple[str, ...]:
    """What the game master can name as cover though it is not on the map."""
    return ("half", "full", *terms.GRADES, *action.rules.materials)


def around(action: Action, say: Say, centre: Point, reach: int) -> list[Cover]:
    """The cover that could come between a point and anyone within `reach` of it."""
    tile = round(centre[0]), round(centre[1])
    near = nearby(action.state.cover.values(), tile, tile, reach + 1)
    return [cover for cover in near if cover.id not in say.ignore_cover]


def between(covers: Iterable[Cover], origin: Point, victim: Tile) -> list[Cover]:
    """The solid objects between a template's origin and a victim's centre, nearest the origin first."""
    tile = round(origin[0]), round(origin[1])
    if tile == origin:
        met = [meeting.cover for meeting in line_of_fire(covers, tile, victim)]
    else:
        met = _off_centre((cover for cover in nearby(covers, tile, victim, 1) if cover.door != "open"), origin, victim)
    return [cover for cover in met if cover.height != "none"]


def shielding(action: Action, say: Say, attacker: Creature, target: Creature) -> list[Cover]:
    """The cover that counts against a direct attack: full anywhere on the line, and half near the target."""
    if not (attacker.at and target.at):
        return []
    covers: Iterable[Cover] = action.state.cover.values()
    if say.ignore_cover:
        covers = [cover for cover in nearby(covers, attacker.at, target.at) if cover.id not in say.ignore_cover]
    reach = action.rules.half_cover_reach
    return [
        met.cover
        for met in line_of_fire(covers, attacker.at, target.at)
        if met.cover.height == "full"
        or (met.cover.height == "half" and met_near_end(met, attacker.at, target.at, reach))
    ]


def penalty(action: Action, say: Say, victim: str, mapped: list[Cover]) -> int:
    """The best cover's figure. A material says how solid something is, and not how much it hides."""
    rules, known = action.rules, action.state.cover
    heights: dict[Height | str, int] = {"half": rules.half_cover_penalty, "full": rules.full_cover_penalty}

    def of(cover: Cover) -> int:
        return heights.get(cover.height, 0) if cover.penalty is None else cover.penalty

    if (named := named_cover(say, victim)) is None:
        return max(map(of, mapped), default=0)
    return max((of(known[id]) if id in known else (heights | terms.GRADES).get(id, 0) for id in named), default=0)


def counted(action: Action, plan: LastAttack, victim: str, mapped: list[Cover]) -> Obstacles:
    """Each obstacle's name and figure: what the map says, unless the game master has said otherwise."""
    known, materials = action.state.cover, action.rules.materials
    if said := _said(plan, victim):
        found = [said]
    elif (named := named_cover(plan.say, victim)) is not None:
        found = [(id, known[id].obstacle if id in known else materials.get(id, 0)) for id in named]
    else:
        found = [(cover.id, cover.obstacle) for cover in mapped]
    return tuple((name, figure) for name, figure in found if figure)


def _said(plan: LastAttack, victim: str) -> tuple[str, int] | None:
    return plan.obstacle.get(victim, plan.obstacle.get(EVERYONE))


def overrides(plan: LastAttack, victim: str) -> Iterator[RuleOverridden]:
    if (named := named_cover(plan.say, victim)) is not None:
        rule = "damage.obstacle" if plan.template else "attack.direct"
        yield RuleOverridden(rule, victim, f"cover for {victim}: {', '.join(named) or 'none'}")
    if said := _said(plan, victim):
        yield RuleOverridden("damage.obstacle", victim, f"obstacles take {said[1]} off the damage to {victim}")


def _off_centre(covers: Iterable[Cover], origin: Point, victim: Tile) -> list[Cover]:
    """board.line-of-fire from a point that is no tile's centre. All figures are whole thousandths, from that point."""
    x, y = (part + HALF for part in fine(origin))
    dx, dy = victim[0] * FINE + HALF - x, victim[1] * FINE + HALF - y
    met: list[tuple[Fraction, Cover]] = []
    grazed: dict[Fraction, list[tuple[Cover, bool]]] = {}
    for cover in covers:
        if cover.at:
            contact = None if cover.at == victim else _tile(cover.at[0] * FINE - x, cover.at[1] * FINE - y, dx, dy)
        else:
            (x1, y1), (x2, y2) = ends(cover)
            contact = _wall(x1 - x, y1 - y, x2 - x, y2 - y, dx, dy)
        if contact and not contact[1]:
            met.append((contact[0], cover))
        elif contact and (cover.height == "full" or (cover.height == "half" and not cover.at)):
            grazed.setdefault(contact[0], []).append((cover, contact[1] > 0))
    met += [(along, sealed) for along, touching in grazed.items() if (sealed := seal(touching))]
    return [cover for _, cover in sorted(met, key=lambda each: (each[0], each[1].at is not None, each[1].listed))]


def _tile(west: int, north: int, dx: int, dy: int) -> tuple[Fraction, int] | None:
    """Where the line reaches a tile, and the side that the tile is on: 0 if the line goes through it."""
    if west < 0 < west + FINE and north < 0 < north + FINE:
        return None  # The origin's own tile.
    sides = [dx * y - dy * x for x in (west, west + FINE) for y in (north, north + FINE)]
    if min(sides) > 0 or max(sides) < 0:
        return None
    spans = [
        sorted((Fraction(low, step), Fraction(low + FINE, step))) for low, step in ((west, dx), (north, dy)) if step
    ]
    enters, leaves = max(span[0] for span in spans), min(span[1] for span in spans)
    if leaves <= 0 or enters >= 1:
        return None
    return enters, 0 if min(sides) < 0 < max(sides) else sum(sides)


def _wall(x1: int, y1: int, x2: int, y2: int, dx: int, dy: int) -> tuple[Fraction, int] | None:
    side1, side2 = dx * y1 - dy * x1, dx * y2 - dy * x2
    if side1 * side2 > 0 or side1 == side2:
        return None
    along = Fraction(x1 * y2 - y1 * x2, side2 - side1)
    return (along, 0 if side1 and side2 else side1 + side2) if 0 < along < 1 else None
