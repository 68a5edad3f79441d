"""Following a live table from Python."""
