"""Opening and closing doors."""

from combatlog.engine.ruleset import Verb

VERBS: dict[str, Verb] = {}
