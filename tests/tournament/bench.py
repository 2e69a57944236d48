"""One tournament whose calls are answered at once, and whose hands the test decides."""

from random import Random

from cardroom_games import registry
from cardroom_games.configs import DEFAULT_OFFER
from cardroom_proto.v1.tournament_pb2 import TournamentTerms
from cardroom_tournament.domain import inputs, views
from cardroom_tournament.domain.step import step
from cardroom_tournament.domain.terms import resolve
from cardroom_tournament.domain.tournament import State, Tournament
from tests.tournament.world import World

FEE_CENTS = 1_000
STACK_CENTS = 100_000
SHARES = ((65, 35), (50, 30, 20))


class Bench:
    """With no start time and no most entrants, it has started with `count` of them."""

    def __init__(self, count, game="osphe", *, seed=0, **terms):
        terms = {"fee_cents": FEE_CENTS, "max_entrants": count} | terms
        resolved = resolve(TournamentTerms(game=game, **terms), DEFAULT_OFFER, private=False)
        rules = registry.get(game)
        state = State("", rules.usual_seats, rules.betting is not None, SHARES, 0, created_at_ms=0)
        self.tournament = Tournament("t", resolved, state)
        self.world, self.now_ms, self.random = World(), 1_000, Random(seed)
        for number in range(count):
            self.do(inputs.Enter(f"p{number}"))

    def __getitem__(self, player_id):
        return self.tournament.entries[player_id]

    @property
    def view(self):
        return views.tournament_view(self.tournament)

    @property
    def tables(self):
        return [table for table in self.world.tables.by_id.values() if not table.closed]

    @property
    def sizes(self):
        return sorted(len(table.stacks) for table in self.tables)

    def gain(self, player_id):
        return self.world.ledger.gains[player_id]

    def step(self, input):
        """Its calls stay unanswered."""
        return step(self.tournament, input, self.now_ms, self.random)

    def do(self, input):
        self.step(input)
        while ready := self.tournament.ready_calls():
            for call in ready:
                self.step(inputs.Answered(call.number, self.world.answer(call)))

    def wait(self, seconds, **conditions):
        for _ in range(seconds):
            self.now_ms += 1_000
            self.do(inputs.Tick(**conditions))

    def hand(self, table, payouts=None):
        self.do(inputs.HandFinished(self.world.tables.finish_hand(table, payouts or {})))

    def knock_out(self, table, *losers):
        """They lose all to the table's largest other stack. By default, the smallest one does."""
        losers = losers or [min(table.stacks, key=table.stacks.get)]
        winner = max((each for each in table.stacks if each not in losers), key=table.stacks.get)
        losses = {each: -table.stacks[each] for each in losers}
        self.hand(table, losses | {winner: -sum(losses.values())})
        return losers[0]

    def play_down_to(self, count):
        """Returns those who went out, in order."""
        out = []
        while self.view.remaining_count > count:
            out.append(
                self.knock_out(max(self.world.tables.dealing(), key=lambda t: len(t.stacks)))
            )
        return out
