"""The ledger, and the figures that are summed from it."""
