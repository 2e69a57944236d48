"""Playouts in C for Osphe, Thirteen Cards and Pai Gow Poker. They release the GIL."""

from cardroom_bots.showdowns._native import (
    osphe_takings,
    pai_gow_wins,
    thirteen_promise,
    thirteen_rivals,
)

__all__ = ["osphe_takings", "pai_gow_wins", "thirteen_promise", "thirteen_rivals"]
