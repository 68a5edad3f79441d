"""The past: seeking, snapshots, undo and redo."""
