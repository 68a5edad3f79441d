"""What the rules say happens."""
