"""Every board of ordinary play among newcomers, worked out the slow and obvious way.

It shares no code with the service but the rating model.
"""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import cache

from cardroom_games import registry
from cardroom_leaderboard.counting.ratings import NEWCOMER, skills_after
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_room.players.lifetime_score import score_gains
from tests.leaderboard.hands import HOUR_MS, MINUTE_MS


@cache
def start_of(period, at_ms):
    midnight = datetime.fromtimestamp(at_ms // 1000, UTC).replace(hour=0, minute=0, second=0)
    return {
        pb.BOARD_PERIOD_TODAY: midnight,
        pb.BOARD_PERIOD_THIS_WEEK: midnight - timedelta(days=midnight.weekday()),
        pb.BOARD_PERIOD_THIS_MONTH: midnight.replace(day=1),
        pb.BOARD_PERIOD_ALL_TIME: None,
    }[period]


class Reference:
    def __init__(self, events):
        """Notes what each person's seat in each counted hand is worth by each measure."""
        self._seats = []
        self._seniority = {}
        annulled = {event.annulled_hand.hand_id for event in events}
        skills, open_from_ms = defaultdict(lambda: NEWCOMER), 0
        for event in events:
            hand = event.hand
            open_from_ms = max(open_from_ms, event.booked_at_ms - 6 * HOUR_MS)
            if not hand.ranked or hand.voided:
                continue
            open_from_ms = max(open_from_ms, hand.ended_at_ms - 15 * MINUTE_MS)
            if hand.hand_id in annulled:
                continue
            mean = Fraction(sum(seat.points for seat in hand.seats), len(hand.seats))
            par = 0 if hand.game == "pai_gow" else round(100 * mean)
            people = [seat for seat in hand.seats if not seat.bot]
            is_rated = len(people) > 1 and hand.game != "pai_gow"
            if is_rated:
                keys = [(hand.game, seat.player_id) for seat in people]
                rated = skills_after(
                    [skills[key] for key in keys],
                    [100 * seat.points - par for seat in people],
                    [[float(one is not other) for other in people] for one in people],
                    100 * registry.get(hand.game).luck_points,
                )
                skills.update(zip(keys, rated, strict=True))
            scores = score_gains(hand, against_house=event.against_house)
            for seat, score in zip(hand.seats, scores, strict=True):
                rating = skills[hand.game, seat.player_id].rating()
                worth = {
                    pb.BOARD_MEASURE_POINTS: 100 * seat.points - par,
                    pb.BOARD_MEASURE_CHIPS: seat.payout_cents,
                    pb.BOARD_MEASURE_SCORE: 100 * score,
                    pb.BOARD_MEASURE_RATING: 100 * rating if is_rated else None,
                }
                if not seat.bot:
                    at_ms = max(hand.ended_at_ms, open_from_ms)
                    self._seats.append((hand, at_ms, seat.player_id, worth))
                    self._seniority.setdefault(seat.player_id, len(self._seniority))

    def rows(self, board, now_ms, is_listed=lambda player: True):
        """(rank, player, hundredths) from the top down."""
        values = {}
        for hand, at_ms, player, worth in self._seats:
            if (
                board.game in ("", hand.game)
                and start_of(board.period, at_ms) == start_of(board.period, now_ms)
                and not (board.people_only and any(seat.bot for seat in hand.seats))
                and worth[board.measure] is not None
                and is_listed(player)
            ):
                so_far = 0 if board.measure == pb.BOARD_MEASURE_RATING else values.get(player, 0)
                values[player] = so_far + worth[board.measure]
        falling = sorted(values, key=lambda player: (-values[player], self._seniority[player]))
        return [
            (1 + sum(other > values[player] for other in values.values()), player, values[player])
            for player in falling
        ]
