"""A bot's only source of randomness."""

from random import Random

from cardroom_games.interface import Observation


def dice(observation: Observation, seed: int) -> Random:
    """A generator for one decision.

    The view is mixed in, so that one seed for a whole hand doesn't give every turn the same roll.
    """
    view = observation.private.SerializeToString(deterministic=True)
    return Random(b"%x %d %d %b" % (seed, observation.seat, len(observation.history), view))
