"""The savage ruleset, as the engine sees it."""

from dataclasses import replace
from operator import attrgetter

from combatlog.engine import phrases as shared
from combatlog.engine.commands import Act, Add, Move, Sequenced, Set
from combatlog.engine.ruleset import Ruleset, Verb
from combatlog.engine.savage import (
    attack,
    chances,
    commands,
    edits,
    obstacles,
    phrases,
    rerolls,
    roster,
    soak,
    terms,
    turns,
)
from combatlog.engine.savage.action import Action
from combatlog.engine.verbs import VERBS as SHARED

VERBS = {
    "attack": Verb(
        commands.Attack,
        phrases.attack,
        attack.attack,
        "Attack a creature, a tile, a direction, or those you name",
        (
            "attack orc1",
            "throw grenade at 14,10",
            "attack east with flamethrower",
            "attack orc1 with flamethrower stream",
            "attack orc1 +2 cover light damage +4",
            "attack orc1 trait=8,3 wild=2 damage:orc1=4,5",
            "throw grenade at orc1 orc2 medium range",
            "throw grenade at group orcs crowding +1",
            "throw grenade at 14,10 unaware orc1 obstacle brick for orc2",
        ),
        aliases=("shoot", "fire", "hit", "stab", "fight", "throw", "breathe", "stream"),
    ),
    "soak": Verb(commands.Soak, phrases.soak, soak.soak, "Spend a Benny to Soak Wounds", ("soak", "soak orc1 +2")),
    "reroll": Verb(
        commands.Reroll,
        phrases.reroll,
        rerolls.reroll,
        "Spend a Benny to roll a trait, or damage, again",
        ("reroll", "reroll damage", "reroll damage orc1", "orc1 reroll"),
        aliases=("benny",),
    ),
    "recover": Verb(
        Act, phrases.recover, soak.recover, "Spend a Benny to end Shaken", ("recover", "recover orc1"), ("unshake",)
    ),
    "move": Verb(
        Move,
        shared.move,
        turns.move,
        "Move to a tile, or step by step",
        ("move 3,3", "move north 2", "move 2,4 2,3"),
        aliases=("go", "walk", "run"),
    ),
    "reload": Verb(commands.Reload, phrases.reload, attack.reload, "Fill a magazine", ("reload", "reload pistol")),
    **SHARED,
    "order": replace(
        SHARED["order"], decide=turns.order, summary="Give this round's card order", examples=("order orc1 red",)
    ),
    "deal": Verb(
        Sequenced, phrases.deal, turns.deal, "End the round, and give the next one's card order", ("deal orc1 red",)
    ),
    "heal": Verb(
        commands.Adjust, phrases.adjust, edits.heal, "Remove Wounds or Shaken", ("heal red 1", "heal red shaken")
    ),
    "hurt": Verb(
        commands.Adjust,
        phrases.adjust,
        edits.hurt,
        "Give Wounds or Shaken, with no roll",
        ("hurt red 1", "hurt red shaken"),
        aliases=("wound", "shake"),
    ),
    "damage": Verb(
        commands.Damage,
        phrases.damage,
        edits.deal_damage,
        "Roll damage against Toughness, as for fire or a fall",
        ("damage red 2d6", "damage red 9 piercing 2"),
    ),
    "award": Verb(commands.Award, phrases.award, edits.award, "Give or take Bennies", ("award red", "award red -1")),
    "set": Verb(
        Set,
        phrases.set_values,
        edits.set_values,
        "Set figures on a creature or cover",
        ("set red toughness 8 (2)", "set red shooting d10 at 3,3", "set wall material stone", "give red pistol"),
        aliases=("give",),
    ),
    "add": Verb(
        Add,
        phrases.add,
        edits.add_creature,
        "Add a creature",
        ("add orc9 like orc1 at 9,9", "add wolf at 9,9 toughness 5 fighting d6"),
        aliases=("add_creature",),
    ),
    "add_cover": Verb(
        Add,
        phrases.add,
        edits.add_cover,
        "Add cover",
        ("add cover oak at 9,9 material tree", "add cover fence from 9,4 to 9,6 height half obstacle 2"),
    ),
    "add_weapon": Verb(
        Add,
        phrases.add,
        edits.add_weapon,
        "Add a weapon to the encounter",
        ("add weapon club damage Str+d4", "add weapon rifle damage 2d8 range 24/48/96 piercing 2"),
    ),
}

RULESET = Ruleset(
    name="savage",
    version=1,
    action=Action,
    verbs=VERBS,
    dice_keys={
        **dict.fromkeys(("trait", "evade:", "recover:", "damage:")),
        **dict.fromkeys(("wild", "confirm", "deviation", "bonus:", "evade_wild:", "recover_wild:"), 6),
        "clock": 12,
    },
    vocabulary=(*phrases.KEYWORDS, *terms.BANDS, *terms.GRADES, "shaken"),
    set_up=roster.set_up,
    is_out=attrgetter("incapacitated"),
    reach_place=lambda action, place: None,
    start_turn=turns.start_turn,
    end_turn=turns.end_turn,
    conclude=chances.close_rerolls,
    unmapped_cover=obstacles.unmapped_cover,
)
