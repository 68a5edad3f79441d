"""An aimed attack on one creature: hit.roll, hit.called, hit.burst and hit.creature-cover."""

from msgspec.structs import replace

from combatlog.engine.geometry import distance, passes_through
from combatlog.engine.wasteland import cover, damage, scatter, to_hit
from combatlog.engine.wasteland.commands import Attack
from combatlog.engine.wasteland.volley import Volley
from combatlog.events.attacks import Modifier
from combatlog.events.wasteland.records import Creature


def shoot(volley: Volley, attacker: Creature, target: Creature, command: Attack, shots: int) -> None:
    action, rules, called = volley.action, volley.action.rules, command.called
    bonuses = _modifiers(volley, attacker, target, command)
    aimed = [*bonuses, Modifier("Called Shot", -to_hit.CALLED[called], "hit.called")] if called else bonuses
    margin = to_hit.CALLED[called] if called else to_hit.GLANCING_MARGIN
    covers = cover.counting(volley, attacker.at, target)
    defence = to_hit.evasion(rules, target, cover.concealment(covers, called))
    blocker = _blocker(volley, attacker, target)
    rule = "hit.burst" if command.burst else "hit.called" if called else "hit.roll"
    volley.remainders = {} if command.burst else None

    all_hit = False
    primary: tuple[damage.Hit, damage.Result] | None = None
    for shot in range(1, shots + 1):
        face = action.dice.roll("hit", 20, f"to hit {target.name}" + (f" (shot {shot} of {shots})" * command.burst))
        ranges = to_hit.crit_ranges(rules, attacker, volley.arm) if shot == 1 else (0, 0)
        roll = to_hit.judge(attacker.id, target.id, face, aimed, defence, rule, ranges=ranges, margin=margin)
        all_hit = all_hit or roll.crit
        victim = target
        if all_hit:
            roll = replace(roll, hit=True, struck=target.id, glancing=roll.total <= roll.difficulty + margin)
        elif roll.hit and blocker and roll.total - roll.difficulty <= rules.creature_cover_margin:
            victim, roll = blocker, replace(roll, struck=blocker.id, glancing=True, rule="hit.creature-cover")
        action.emit(roll)
        if not roll.hit:
            continue
        limb = called if called and victim is target else to_hit.roll_limb(volley, "location", victim)
        sheltering = covers if victim is target else cover.counting(volley, attacker.at, victim)
        hit = damage.Hit(victim, "direct", roll.rule, attacker.at, limb, roll.glancing, "crit" if roll.crit else None)
        result = damage.strike(volley, hit, damage.roll(volley), cover.over(sheltering, limb))
        if primary is None and not result.stopped:
            primary = hit, result
            scatter.spread(volley, hit, result)
    if primary:
        scatter.scatter(volley, attacker, *primary, bonuses)


def _modifiers(volley: Volley, attacker: Creature, target: Creature, command: Attack) -> list[Modifier]:
    """All but the Called Shot's penalty, which Scatter doesn't take."""
    rules, arm = volley.action.rules, volley.arm
    penalty, keen = to_hit.range_penalty(rules, attacker, arm, distance(attacker.at, target.at), rules.range_penalty)
    more = (
        Modifier("range", -penalty, "board.range"),
        Modifier("PER at range", keen, "board.range"),
        Modifier("burst", -arm.weapon.burst_penalty * command.burst, "hit.burst"),
    )
    return [*to_hit.modifiers(rules, attacker, arm, command.modifier), *(each for each in more if each.value)]


def _blocker(volley: Volley, attacker: Creature, target: Creature) -> Creature | None:
    """Who gives Creature Cover. On a weapon with Scatter, `include` is about the Scatter instead."""
    named = () if "scatter" in volley.arm.tags else volley.say.include
    blockers = [
        creature
        for creature in volley.action.living()
        if creature.id not in (attacker.id, target.id, *volley.say.exclude)
        and (
            creature.id in named
            or (passes_through(attacker.at, target.at, creature.at) and not creature.dying and not creature.hidden)
        )
    ]

    def nearness(creature: Creature) -> tuple[int, int]:
        # Along a line, each tile met is one step nearer on one axis or both.
        return abs(creature.at[0] - target.at[0]) + abs(creature.at[1] - target.at[1]), creature.listed

    return min(blockers, key=nearness, default=None)
