"""What follows from the savage ruleset's events."""
