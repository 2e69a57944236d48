"""Deals the unseen cards to sound rivals, and takes the arrangement that scores most against them.

The rivals are a small sample, so their verdict is blended with each arrangement's
*promise*: what it would win from the rows that are usual, whatever cards this seat holds.
"""

from array import array

from cardroom_bots.chance import dice
from cardroom_bots.showdowns import thirteen_promise, thirteen_rivals
from cardroom_bots.thirteen.points import Keys, Scorer
from cardroom_bots.thirteen.turn import read_hand
from cardroom_bots.thirteen.usual_rows import BACKS, FRONTS, MIDDLES
from cardroom_bots.wheel import wheel_of
from cardroom_cards import FULL_DECK, parse
from cardroom_evaluator import Category, category, rank, thirteen_arrangements
from cardroom_games.interface import Observation, Options
from cardroom_games.thirteen.rows import Rows, arrange_move
from cardroom_games.thirteen.scoring import SHOOT_POINTS, row_bonuses
from cardroom_proto.v1.game_pb2 import Move

RIVAL_HANDS = 150
"""Dealt for one move, over all playouts."""

_LEADERS = 4
_MAX_CANDIDATES = 8
# In points against one seat. No sample would lift an arrangement from further behind.
_MAX_PROMISE_GAP = 0.4
_PROMISE_WEIGHT = 0.5
_USUAL_ROWS = [[parse(row) for row in rows.split()] for rows in (FRONTS, MIDDLES, BACKS)]


def choose(observation: Observation, seed: int) -> Move:
    hand, options = read_hand(observation), observation.options
    wheel, model = wheel_of(options), model_of(options)
    arrangements = {Rows(*rows).keys(wheel): rows for rows in thirteen_arrangements(hand, wheel)}
    promises = {keys: thirteen_promise(model, keys) for keys in arrangements}
    candidates = _candidates(promises)
    if len(candidates) == 1:
        return arrange_move(arrangements[candidates[0]])
    rivals = observation.public.thirteen.seat_count - 1
    playouts, deal_seed = RIVAL_HANDS // rivals, dice(observation, seed).getrandbits(64)
    dealt = thirteen_rivals(FULL_DECK ^ hand, wheel, model, rivals, playouts, deal_seed)
    scorer = Scorer([dealt[at : at + rivals] for at in range(0, len(dealt), rivals)], options)

    def merit(keys: Keys) -> float:
        sampled = scorer.total_points(keys) / len(dealt)
        return _PROMISE_WEIGHT * promises[keys] + (1 - _PROMISE_WEIGHT) * sampled

    return arrange_move(arrangements[max(candidates, key=merit)])


def _candidates(promises: dict[Keys, float]) -> list[Keys]:
    """The most promising, and the best of each other mix of categories that comes close.

    Most arrangements differ only in kickers, and would crowd out the real alternatives.
    """
    least = max(promises.values()) - _MAX_PROMISE_GAP
    close = [keys for keys, promise in promises.items() if promise >= least]
    close.sort(key=lambda keys: (promises[keys], keys), reverse=True)
    best_of_mix: dict[tuple[Category, ...], Keys] = {}
    for keys in close:
        best_of_mix.setdefault(tuple(map(category, keys)), keys)
    return list(dict.fromkeys([*close[:_LEADERS], *best_of_mix.values()]))[:_MAX_CANDIDATES]


def model_of(options: Options) -> bytes:
    """The usual rows and this table's scoring, laid out as the C `thirteen_model`."""
    wheel = wheel_of(options)
    numbers = [key for rows in _USUAL_ROWS for key in sorted(rank(row, wheel) for row in rows)]
    numbers += [bonuses.get(kind, 0) for bonuses in row_bonuses(options) for kind in Category]
    return array("I", [*numbers, SHOOT_POINTS]).tobytes()
