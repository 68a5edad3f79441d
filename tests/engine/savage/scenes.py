"""The stage for the savage rule tests.

red, with d8 in every skill, stands at 10,10 with the first turn and a `gun` that deals a flat 6. Everyone is a Wild
Card of Toughness 6. Unless a test says otherwise, an attack rolls 4 with a Wild Die of 2, and a bonus die shows 1.
"""

from tests.support import events, sheet, start, state

SKILLS = {"athletics": "d8", "fighting": "d8", "shooting": "d8"}


def fighter(x=None, y=None, **sheet):
    return {"wild_card": True, "toughness": 6, **({} if x is None else {"at": [x, y]}), **sheet}


def extra(x=None, y=None, **sheet):
    return fighter(x, y, wild_card=False, **sheet)


def setup(template=None, *, red=None, cover=None, rules=None, gun=None, damage=6, **others):
    """`others` are the other creatures in turn order: by default one orc, at 14,10."""
    creatures = {"red": fighter(10, 10, skills=SKILLS, weapons=["gun"]) | (red or {})}
    return {
        "ruleset": "savage",
        "seed": 1,
        "weapons": {"gun": {"damage": damage, "template": template, **(gun or {})}},
        "creatures": creatures | (others or {"orc": fighter(14, 10)}),
        "cover": cover or {},
        "rules": rules or {},
    }


def scene(template=None, **parts):
    return start(setup(template, **parts))


def command(fight, trait=4, wild=2, dice=None, **fields):
    aim = {} if fields.keys() & {"at", "direction", "targets", "group"} else {"target": "orc"}
    faces = {"trait": trait, "wild": wild, **{f"bonus:{id}": 1 for id in state(fight)["creatures"]}}
    return {"do": "attack", "by": "red", **aim, "dice": faces | (dice or {}), **fields}


def attack(fight, trait=4, wild=2, dice=None, **fields):
    return fight.do(command(fight, trait, wild, dice, **fields))


def one(commit, type, **fields):
    (found,) = events(commit, type, **fields)
    return found


def caught(commit):
    return one(commit, "AreaCovered")["caught"]


def taken(commit):
    return {event["target"]: event["amount"] for event in events(commit, "DamageApplied")}


def modifiers(commit):
    return {each["name"]: each["value"] for each in one(commit, "HitRolled")["modifiers"]}


def health(fight, id="orc"):
    """Wounds, and "shaken", "out" or "fine"."""
    now = sheet(fight, id)
    return now["wounds"], "out" if now["incapacitated"] else "shaken" if now["shaken"] else "fine"
