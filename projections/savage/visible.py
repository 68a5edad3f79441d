"""What players may see and do under the savage rules. Wounds and Shaken are there for anyone to see."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from combatlog.events import attacks
from combatlog.events.base import Event
from combatlog.events.savage import events, records
from combatlog.projections.handlers import Handlers
from combatlog.projections.views.listing import Fields, Listing, both, known, seen, unseen
from combatlog.projections.views.sight import Sight

if TYPE_CHECKING:
    from combatlog.projections.views.watch import Watch

RECORDS: dict[type, Fields] = {
    records.Creature: Fields(
        "wild_card wounds shaken incapacitated base",
        "bennies toughness armor parry dodge attributes skills ammo free_move",
        "stayed_shaken last_hit last_roll last_attack",
    ),
    records.Cover: Fields("obstacle penalty"),
    records.Weapon: Fields("damage template delivery skill range reach piercing evadable magazine"),
}


def _aim_is_seen(watch: "Watch", event: events.TraitRolled) -> bool:
    return event.purpose != "attack" or watch.target is None or watch.sees(watch.target)


def _aim_is_known(watch: "Watch", event: events.TraitRolled) -> bool:
    """What an attack needs may be the target's Parry."""
    return event.purpose != "attack" or watch.target is None or watch.knows(watch.target)


EVENTS: dict[type[Event], Listing] = {
    events.TraitRolled: Listing(
        both(seen("by"), _aim_is_seen),
        "by purpose trait total success critical rule",
        {"die faces wild confirm roll modifiers": known("by"), "needs raises": _aim_is_known},
    ),
    events.DeviationRolled: Listing(seen("by"), "by faces band multiple rolled limit clock"),
    events.Evaded: Listing(seen("target"), "target", {"by weapon": seen("by")}),
    events.ToughnessTested: Listing(
        known("target"), "target damage toughness pierced raises was_shaken wounds", secret="hit"
    ),
    attacks.DamageApplied: Listing(
        seen("target"),
        "target cause damage_type limb glancing rules pools",
        {"by weapon": seen("by"), "rolled steps amount": known("target")},
    ),
    attacks.HealthAdjusted: Listing(seen("target"), "target pools"),
    events.Incapacitated: Listing(seen("target"), "target", {"by weapon": seen("by")}),
    events.Revived: Listing(seen("target"), "target"),
    events.WoundsSoaked: Listing(seen("target"), "target soaked pools", secret="hit"),
    events.Recovered: Listing(seen("target"), "target cause pools"),
    events.StayedShaken: Listing(seen("target"), "target round"),
    events.BenniesChanged: Listing(known("creature"), "creature before after cause"),
    events.Rerolled: Listing(seen("by", "target"), "by purpose target before after better"),
    events.HitWithdrawn: Listing(seen("target"), "target pools", {"by weapon": seen("by"), "amount": known("target")}),
    events.RerollOffered: unseen("creature roll attack"),
    events.ChanceLapsed: unseen("creature chance"),
}

EXPLOSIONS = ("small", "medium", "large")
SHARED_DAMAGE = ()
PLAIN_WORDS: set[tuple[str, str]] = set()
PLAIN_FIGURES = ("Wounds",)

VERBS = {
    "attack": "by weapon target direction at targets group stream range modifier",
    "move": "by to path",
    "reload": "by weapon",
    "soak": "by",
    "reroll": "by target",
    "recover": "by",
}
ANY_TURN = ("soak", "reroll", "recover")
SUBJECTS_DICE = ("evade:", "evade_wild:", "recover:", "recover_wild:")

TELLS = Handlers()


def as_known(creature: records.Creature, sight: Sight) -> records.Creature:
    if (attack := creature.last_attack) is None:
        return creature
    fates = {id: fate for id, fate in attack.fates.items() if id in sight.seen}
    targets = attack.targets and tuple(id for id in attack.targets if id in sight.seen)
    return replace(creature, last_attack=replace(attack, fates=fates, targets=targets))


def disguised(creature: records.Creature) -> records.Creature:
    return replace(
        creature,
        bennies=0,
        toughness=5,
        armor=0,
        parry=2,
        dodge=0,
        attributes={},
        skills={},
        ammo={},
        free_move=False,
        last_hit=None,
        last_roll=None,
        last_attack=None,
    )
