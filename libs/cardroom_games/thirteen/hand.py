"""Thirteen Cards behind the `Hand` interface: one sealed phase."""

from cardroom_games.dealing import dealt_masks
from cardroom_games.interface import Result, Setup
from cardroom_games.moves import foreign_move, held_cards
from cardroom_games.payments import net
from cardroom_games.poker import WHEELS
from cardroom_games.thirteen import naturals, scoring, views
from cardroom_games.thirteen.rows import CARDS_EACH, Rows, arrange_move, check_rows, named_rows
from cardroom_games.thirteen.scoring import Answer
from cardroom_games.thirteen.suggestions import suggest
from cardroom_games.views import EncodingHand
from cardroom_proto import encoded
from cardroom_proto.v1.game_pb2 import GameEvent, Move
from cardroom_proto.v1.thirteen_pb2 import ThirteenMove


class ThirteenHand(EncodingHand):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._hands = dealt_masks(setup, CARDS_EACH)
        self._awaited = tuple(range(setup.seats))
        self._chosen: dict[int, Answer] = {}
        self._shown: list[encoded.ThirteenArrangement] = []  # once every seat has chosen
        self._private_views: dict[int, encoded.PrivateView] = {}  # each seat's latest

    def _apply(self, seat: int, move: Move) -> list[GameEvent]:
        answer: Answer
        match (chosen := move.thirteen).WhichOneof("action"):
            case "arrange":
                answer = self._legal_rows(seat, chosen.arrange)
            case "declare":
                answer = naturals.declared(self._hands[seat], self.setup.options)
            case _:
                raise foreign_move("Thirteen Cards")
        self._chosen[seat] = answer
        self._private_views.pop(seat, None)
        self._awaited = tuple([other for other in self._awaited if other != seat])
        if self._awaited:
            return []
        self.step += 1
        answers = [self._chosen[each] for each in range(self.setup.seats)]
        self._shown = list(map(views.arrangement, answers))
        self.result = self._settle(answers)
        return [views.revealed_event(self._shown)]

    def _legal_rows(self, seat: int, arrange: ThirteenMove.Arrange) -> Rows:
        rows = named_rows(arrange)
        # Rows that share a card would carry, so these two show at once that each is held and used.
        if sum(map(int.bit_count, rows)) != CARDS_EACH or sum(rows) != self._hands[seat]:
            held_cards([*arrange.front, *arrange.middle, *arrange.back], self._hands[seat])
        check_rows(rows, WHEELS[self.setup.options["wheel"]])
        return rows

    def _settle(self, answers: list[Answer]) -> Result:
        setup = self.setup
        comparisons = scoring.compare(answers, setup.options)
        home_run = scoring.home_run_seat(comparisons, setup.options)
        payments = [(each.other, each.seat, each.points(home_run)) for each in comparisons]
        points = net(setup.seats, payments)
        explained = encoded.ThirteenExplanation(
            arrangements=self._shown,
            comparisons=[
                views.comparison(each, home_run, won, setup.stake_cents)
                for each, (_, _, won) in zip(comparisons, payments, strict=True)
            ],
            home_run_seat=home_run,
            winning_seats=[seat for seat, won in enumerate(points) if won == max(points)],
        )
        return Result(
            payouts_cents=tuple([won * setup.stake_cents for won in points]),
            points=points,
            explanation=encoded.Explanation(thirteen=explained).decode(),
        )

    def to_act(self) -> tuple[int, ...]:
        return self._awaited

    def encoded_public_view(self) -> encoded.PublicView:
        return views.public_view(self.setup.seats, self._shown)

    def encoded_private_view(self, seat: int) -> encoded.PrivateView:
        if (view := self._private_views.get(seat)) is None:
            view = self._private_views[seat] = (
                views.arranged_view(self._hands[seat], self._chosen[seat])
                if seat in self._chosen
                else views.arranging_view(self._hands[seat], self.setup.options)
            )
        return view

    def timeout_move(self, seat: int) -> Move:
        if naturals.declarable(self._hands[seat], self.setup.options):
            return naturals.declare_move()
        return arrange_move(suggest(self._hands[seat], self.setup.options)[0])
