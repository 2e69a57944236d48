"""Asking a bot about a hand that is written in the game's notation."""

from cardroom_bots import choose, guidance


def observed(script):
    return script.game.observe(script.hand, script.hand.to_act()[0])


def move(script, level, seed=0):
    """The move of the lowest seat to act."""
    return script.game.write_move(choose(observed(script), level, seed))


def tips(script):
    return {tip.code: tip for tip in guidance(observed(script))}
