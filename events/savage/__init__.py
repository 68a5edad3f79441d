"""What the savage ruleset stores."""
