"""The typed forms of the wasteland's own commands."""

from typing import Any

from combatlog.engine import phrases
from combatlog.engine.commands import COMPASS, compass
from combatlog.engine.names import matches, quoted, slug, unknown
from combatlog.engine.phrases import Fields
from combatlog.engine.wasteland.attack import in_hand
from combatlog.engine.wasteland.terms import STATUS_OF_TAG, STATUSES
from combatlog.engine.words import Words, number
from combatlog.events.errors import Refused
from combatlog.events.wasteland.records import LIMBS

FILLER = ("at", "on", "in", "the", "to", "called", "a")
KEYWORDS = ("with", "burst", "spare", "include", "exclude", "ignore", "cover", "force", "ask", "because")
TEXTS = ("name", "side", "player", "material", "height", "like", "crit", "skill")
LISTS = ("weapons", "milestones", "tags", "loads", "damage")
SHAPE_OF_VERB = {"throw": "blast", "place": "mine"}


def _carried(words: Words) -> dict[str, Any]:
    return {id: words.state.weapons[id] for id in phrases.actor(words).weapons}


def _weapon(words: Words) -> str:
    """Any word will do here, since the rules know the standard arsenal and say what is wrong."""
    return words.name(_carried(words), partly=True) or words.name(words.state.weapons) or words.next("a weapon").text


def attack(words: Words) -> Fields:
    fields: Fields = {"burst": True} if words.verb == "burst" else {}

    def put(field: str, value: object) -> None:
        if fields.setdefault(field, value) != value:
            raise Refused(f"the {'tile' if field == 'at' else field} is given twice")

    while words:
        if creature := words.name(words.state.creatures):
            put("target", creature)
        elif words.keyword("with", "using"):
            words.keyword("the", "a")
            put("weapon", _weapon(words))
        elif words.keyword("spare"):
            put("spare", words.creature())
        elif words.keyword("burst"):
            put("burst", True)
        elif tile := words.tile():
            put("at", tile)
        elif direction := words.phrase(compass):
            put("direction", direction)
        elif limb := words.term(LIMBS):
            put("called", limb)
        elif (bonus := words.take(lambda text: number(text) if text.startswith(("+", "-")) else None)) is not None:
            fields["modifier"] = fields.get("modifier", 0) + bonus
        elif phrases.say(words, fields) or words.keyword(*FILLER):
            continue
        elif weapon := words.name(_carried(words), partly=True) or words.name(words.state.weapons):
            put("weapon", weapon)
        else:
            raise Refused(_puzzled(words, aimed=not fields.keys().isdisjoint(("target", "direction", "at"))))
    return _fit_aim(words, fields)


def _puzzled(words: Words, *, aimed: bool) -> str:
    word = words.queue[0].text
    if number(word) is not None:
        return f"{quoted(word)} could be several things: a modifier is +{word}, a die is hit={word}, a tile is X,Y"
    if slug(word) in ("arm", "leg"):
        return f"which {slug(word)}? Say left {slug(word)} or right {slug(word)}"
    if aimed:
        return unknown("weapon or word", word, [*_carried(words), *LIMBS, *KEYWORDS])
    return unknown("target", word, [*words.state.creatures, *_carried(words), *COMPASS])


def _fit_aim(words: Words, fields: Fields) -> Fields:
    """Read a creature's name as the weapon needs it: its tile for a throw, or a direction if it is called `east`."""
    actor: Any = phrases.actor(words)
    weapons = {fields["weapon"]: words.state.weapons.get(fields["weapon"])} if "weapon" in fields else _carried(words)
    shapes = {id: in_hand(actor, weapon).shape for id, weapon in weapons.items() if weapon}
    if meant := {id: shape for id, shape in shapes.items() if shape == SHAPE_OF_VERB.get(words.verb)}:
        shapes = meant
        if len(meant) == 1:
            fields["weapon"] = next(iter(meant))
    if target := fields.get("target"):
        if set(shapes.values()) == {"blast"} and words.verb == "throw" and "at" not in fields:
            fields["at"] = words.state.creatures[fields.pop("target")].at
        elif set(shapes.values()) == {"line"} and compass(target) and "direction" not in fields:
            fields["direction"] = compass(fields.pop("target"))
    return fields


def reload(words: Words) -> Fields:
    carried = _carried(words)
    loads = {load.id: load for weapon in carried.values() for load in weapon.loads}
    fields: Fields = {}
    while words:
        if words.keyword("with", "the"):
            continue
        if "weapon" not in fields and (weapon := words.name(carried, partly=True)):
            fields["weapon"] = weapon
        elif "load" not in fields:
            fields["load"] = words.name(loads, partly=True) or words.stranger("weapon or load", [*carried, *loads])
        else:
            break
    return fields


def adjust(words: Words) -> Fields:
    fields: Fields = {"target": words.creature()}
    pools = ("hp", "rads", *LIMBS)
    words.keyword("for")
    pool = words.term(pools)
    if (amount := words.number()) is None:
        words.missing("an amount")
    if words and not pool:
        pool = words.term(pools) or words.stranger("pool", pools)
    return fields | {"amount": amount} | ({"pool": pool} if pool else {})


def status(words: Words) -> Fields:
    return _status(words, words.creature())


def _status(words: Words, target: str) -> Fields:
    fields: Fields = {"do": "status", "target": target, "status": words.next("a status").text}
    stacks = 0 if words.keyword("off", "no", "none") else words.number()
    words.keyword("on", "yes")
    return fields if stacks is None else fields | {"stacks": stacks}


def set_values(words: Words) -> Fields:
    pieces = {**words.state.cover, **words.state.creatures}
    target = words.name(pieces) or words.stranger("creature or cover", pieces)
    if not words:
        words.missing("a field and its value")
    if target in words.state.creatures and slug(words.queue[0].text) in (*STATUSES, *STATUS_OF_TAG):
        return _status(words, target)
    return {"target": target, "values": phrases.sheet(words, texts=TEXTS, lists=LISTS)}


def add(words: Words) -> Fields:
    id = words.next("an id for it").text
    sheet = phrases.sheet(words, texts=TEXTS, lists=LISTS)
    like = sheet.pop("like", None)
    if words.verb == "add" and isinstance(like, str) and matches(like, words.state.cover):
        return {"do": "add_cover", "id": id, "like": like, "sheet": sheet}
    return {"id": id, "sheet": sheet} | ({"like": like} if like else {})


def light(words: Words) -> Fields:
    if cover := words.name(words.state.cover):
        burn = words.number()
        return {"do": "set", "target": cover, "values": {"burning": 1 if burn is None else burn}}
    return phrases.light(words)


def douse(words: Words) -> Fields:
    if cover := words.name(words.state.cover):
        return {"do": "set", "target": cover, "values": {"burning": 0}}
    if creature := words.name(words.state.creatures):
        return {"do": "status", "target": creature, "status": "burn", "stacks": 0}
    return phrases.douse(words)
