"""One bot against a table of another, on duplicate deals."""

from cardroom_bots.arena.contest import Contest, ContestError, player_names
from cardroom_bots.arena.estimates import Estimate
from cardroom_bots.arena.report import Report, run

__all__ = ["Contest", "ContestError", "Estimate", "Report", "player_names", "run"]
