"""Folds and narration for the wasteland ruleset."""
