"""Tournaments: the calls, and what follows one over the play stream."""
