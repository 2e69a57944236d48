"""Hands of every awkward kind, with so few different results that ties are common."""

from cardroom_ledger.score import score_gains
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from tests.ledger.operations import seat, settle, void

GAMES = ("big_two", "gong_zhu", "pai_gow")
DAY_MS = 86_400_000


def random_hand(random, players, now_ms):
    game = random.choice(GAMES)
    bots = [f"bot-{n}" for n in range(random.choice([0, 0, 0, 1, 3]))]
    seated = random.sample(players, random.choice([3, 4, 4]) - len(bots) or 1) + bots
    random.shuffle(seated)
    points = [random.choice([-1, 0, 1]) for _ in seated]
    if game == "pai_gow":
        payouts = [100 * own for own in points]
    else:
        payouts = [100 * (own * len(points) - sum(points)) for own in points]
    hand = settle(
        *map(seat, seated, payouts, points),
        game=game,
        house_cents=-sum(payouts),
        ranked=random.random() < 0.9,
        ended_at_ms=now_ms - random.choice([0, 0, 0, 1, 3, 8]) * DAY_MS,
    )
    return void(hand) if random.random() < 0.05 else hand


def event_of(operation):
    """As the ledger would publish it."""
    hand = operation.settle
    against_house = hand.game == "pai_gow"
    gains = score_gains(hand, against_house=against_house)
    return LedgerEvent(hand=hand, against_house=against_house, score_gains=gains)
