"""Matchmaking: a queue for each game and stake, from which players are seated together."""
