"""The commands that every ruleset has."""

from combatlog.engine import commands, corrections, disclosure, doors, encounter, ground, phrases, turns
from combatlog.engine.ruleset import Verb

VERBS = {
    "end_turn": Verb(
        commands.WithSay,
        phrases.only_say,
        turns.end_turn,
        "End the turn",
        ("end",),
        aliases=("end", "next", "next_turn", "done", "pass", "skip"),
    ),
    "undo": Verb(commands.Command, phrases.nothing, None, "Take back the latest action", ("undo",)),
    "redo": Verb(commands.Command, phrases.nothing, None, "Bring back what was undone, dice and all", ("redo",)),
    **corrections.VERBS,
    "remove": Verb(
        commands.Targeted, phrases.piece, encounter.remove, "Remove a creature, cover or explosive", ("remove crate",)
    ),
    "hide": Verb(commands.Targeted, phrases.creature, turns.hide, "Hide a creature", ("hide raider2",)),
    "reveal": Verb(
        commands.Targeted, phrases.creature, turns.reveal, "Reveal a hidden creature", ("reveal lurker",), ("unhide",)
    ),
    "disclose": Verb(
        commands.Targeted, phrases.creature, disclosure.disclose, "Show players its figures", ("disclose raider1",)
    ),
    "withhold": Verb(
        commands.Targeted, phrases.creature, disclosure.withhold, "Stop showing its figures", ("withhold raider1",)
    ),
    **doors.VERBS,
    "order": Verb(
        commands.Order,
        phrases.order,
        turns.order,
        "Set the turn order; `restart` gives the turn to the first",
        ("order raider1 vera", "order raider1 vera restart"),
    ),
    "light": Verb(commands.Light, phrases.light, ground.light, "Set tiles burning", ("light 4,5 5,5 for 3",)),
    "douse": Verb(commands.Douse, phrases.douse, ground.douse, "Put fire out", ("douse 4,6", "douse all")),
}
