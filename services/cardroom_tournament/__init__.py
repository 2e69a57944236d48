"""Tournaments: entries, seating, levels and rounds, and the prizes."""
