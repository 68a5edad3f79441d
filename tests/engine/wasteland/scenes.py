"""The stage for the rule tests.

vera stands at 2,5 with the first turn, no bonus, and a `gun` that deals a flat 10 Physical. Everyone has 30 HP and
Evasion 10. Unless a test says otherwise, a roll to hit is 15 (a Glancing hit) and a limb roll is the torso.
"""

from tests.support import creature, encounter, events, sheet, start, state

LIMBS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")
HEAD, TORSO, ARM, LEG = 1, 5, 10, 16  # Faces of the limb die. The arm and the leg are the left ones.


def scene(*tags, damage=10, gun=None, vera=None, cover=None, rules=None, loads=None, size=100, **others):
    """`others` are the other creatures in turn order: by default one raider, at 8,5."""
    creatures = {"vera": creature(2, 5, weapons=["gun"]) | (vera or {}), **(others or {"raider": creature(8, 5)})}
    weapons = {"gun": {"damage": damage, "tags": list(tags), **(gun or {})}}
    parts = {"cover": cover or {}, "rules": rules or {}, "loads": loads or {}, "size": size}
    return start(encounter(weapons=weapons, creatures=creatures, **parts))


def half(x, y, **figures):
    return {"at": [x, y], "height": "half", **figures}


def full(x, y, **figures):
    return {"at": [x, y], "height": "full", **figures}


def brush(x, y, **figures):
    return {"at": [x, y], "height": "none", "flammable": True, **figures}


def wall(start, end, height="full", **figures):
    return {"from": list(start), "to": list(end), "height": height, **figures}


def attack(fight, hit=15, location=TORSO, dice=None, **fields):
    faces = {"hit": hit, "location": location}
    for id in state(fight)["creatures"]:
        faces |= {f"hit:{id}": 15, f"location:{id}": TORSO}
    return fight.do({"do": "attack", "by": "vera", "dice": faces | (dice or {}), **fields})


def shoot(fight, hit=15, location=TORSO, target="raider", **fields):
    return attack(fight, hit, location, target=target, **fields)


def burst(fight, hits, locations=(TORSO,) * 5, **fields):
    return shoot(fight, hits, list(locations), burst=True, **fields)


def spray(fight, direction="E", **fields):
    return attack(fight, direction=direction, **fields)


def throw(fight, at=(10, 5), hit=19, **fields):
    return attack(fight, hit, at=list(at), **fields)


def move(fight, x, y, **fields):
    return fight.do({"do": "move", "to": [x, y], **fields})


def end(fight, turns=1, **fields):
    """Ends some turns, and gives the last commit."""
    return [fight.do({"do": "end_turn", **fields}) for _ in range(turns)][-1]


def gm(fight, verb, target, **fields):
    return fight.do({"do": verb, "target": target, **fields})


def light(fight, *tiles, rounds=9):
    return fight.do({"do": "light", "tiles": [list(tile) for tile in tiles], "rounds": rounds})


def one(commit, type, **fields):
    (event,) = events(commit, type, **fields)
    return event


def each(commit, type, field, **fields):
    return [event[field] for event in events(commit, type, **fields)]


def lost(fight):
    """The HP that each hurt creature has lost since the setup."""
    then, now = state(fight, 1)["creatures"], state(fight)["creatures"]
    return {id: then[id]["hp"] - now[id]["hp"] for id in now if then[id]["hp"] != now[id]["hp"]}


def limbs_lost(fight, id="raider"):
    then, now = state(fight, 1)["creatures"][id]["limbs"], sheet(fight, id)["limbs"]
    return {limb: then[limb] - now[limb] for limb in now if then[limb] != now[limb]}


def durability(fight):
    return {id: cover["durability"] for id, cover in state(fight)["cover"].items()}


def fires(fight):
    return {tuple(fire["at"]): fire["rounds"] for fire in state(fight)["burning"]}


def where(fight, id):
    return tuple(sheet(fight, id)["at"])


def having(fight, status):
    return {id for id, creature in state(fight)["creatures"].items() if status in creature["statuses"]}
