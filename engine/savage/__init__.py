"""The savage rules, a module for each group."""
