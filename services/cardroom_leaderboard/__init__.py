"""The leaderboard: rankings and ratings, worked out from the ledger's hands."""
