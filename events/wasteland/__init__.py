"""What the wasteland ruleset stores."""
