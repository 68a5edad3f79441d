"""Recaps and tidy tables, for after the session."""
