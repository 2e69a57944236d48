"""Friendships, the requests that lead to them, and each player's code and settings."""
