"""The ledger: players' chips in double entry, each change made exactly once."""
