"""What follows from the events. Nothing here knows a rule."""
