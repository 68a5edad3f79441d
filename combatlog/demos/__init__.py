"""The fights that `combatlog demo` plays."""
