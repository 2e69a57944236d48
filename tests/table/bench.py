"""One table's domain on a workbench: a clock that the test moves, a pretend ledger and disk."""

import random
from functools import partial

import cardroom_bots
from cardroom_games import registry
from cardroom_proto.internal.v1.ledger_pb2 import Outcome
from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest, SitRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_table.domain import effects, inputs, stored, views
from cardroom_table.domain.rules import opening
from cardroom_table.domain.step import step
from cardroom_table.domain.table import Phase
from cardroom_table.settings import TableSettings

GRANT_CENTS = 1_000_000


class PretendLedger:
    def __init__(self):
        self.wallets = {}
        self.holds = {}
        self.settled = []
        self.house_cents = 0
        self._outcomes = {}

    def apply(self, operation):
        if operation.key not in self._outcomes:
            kind = operation.WhichOneof("kind")
            self._outcomes[operation.key] = getattr(self, kind)(getattr(operation, kind))
        return self._outcomes[operation.key]

    def fund(self, fund):
        wallet_cents = self.wallets.setdefault(fund.player_id, GRANT_CENTS)
        held_cents = self.holds.get(fund.hold_id, 0)
        lacking_cents = max(fund.target_cents - held_cents, 0)
        if lacking_cents > wallet_cents:
            short = lacking_cents - wallet_cents
            refusal = Refusal(Reason.INSUFFICIENT_CHIPS, "Too few.", shortfall_cents=short)
            return Outcome(refusal=refusal.to_message())
        self.wallets[fund.player_id] -= lacking_cents
        self.holds[fund.hold_id] = held_cents + lacking_cents
        return Outcome(hold_cents=self.holds[fund.hold_id])

    def settle(self, settle):
        self.house_cents += settle.house_cents + settle.commission_cents
        for seat in settle.seats:
            if seat.bot:
                self.house_cents += seat.payout_cents
            else:
                self.holds[seat.hold_id] += seat.payout_cents
                assert self.holds[seat.hold_id] >= 0, "a hold could not pay"
        self.settled.append(settle)
        return Outcome()

    def release(self, release):
        self.wallets[release.player_id] += self.holds.pop(release.hold_id, 0)
        return Outcome()


def named(player):
    return Profile(player_id=player, display_name=player)


class Bench:
    def __init__(
        self,
        game,
        people,
        *,
        bots=0,
        fill_to=0,
        controller="",
        stack_cents=0,
        settings=None,
        wallets=None,
        seed=0,
        opening_with=None,
        **config,
    ):
        self.now_ms, self.wake_ms = 1_000_000, None
        self.entropy = random.Random(seed).randbytes
        self.settings = TableSettings(**settings or {})
        self.ledger = PretendLedger()
        self.ledger.wallets |= wallets or {}
        self.ledger_is_up = True
        self.effects = []
        self._commands = 0
        self.request = OpenTableRequest(
            table_id=f"{game}-{'0' * 24}",
            config=TableConfig(game=game, **config),
            founders=[Entrant(player_id=player, stack_cents=stack_cents) for player in people],
            bot_count=bots,
            fill_to=fill_to,
            controller=controller,
        )
        self.request.MergeFrom(OpenTableRequest(**opening_with or {}))
        state = opening.new_state(self.request, self.now_ms)
        self.table = stored.table_of(state, registry.get(game), self.settings, inputs.Conditions())
        self.do(inputs.Open(self.request, {player: named(player) for player in people}))
        for player in people:
            self.do(inputs.Connected(player))

    def do(self, input):
        """One step, then whatever the ledger and the bots answer. Returns that step's effects."""
        made = step(self.table, input, self.now_ms, self.entropy)
        self.effects += made
        self.wake_ms = made[-1].at_ms
        for asked in made:
            if isinstance(asked, effects.AskBot):
                move = cardroom_bots.choose(asked.observation)
                self.do(inputs.BotMoved(asked.player_id, asked.decision, move))
        self.drain()
        return made

    def all(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def results(self):
        return [saved.result for saved in self.all(effects.SaveHand)]

    @property
    def events(self):
        return [e for p in self.all(effects.Publish) for e in p.update.shared.decode().events]

    @property
    def closed(self):
        return self.table.phase is Phase.CLOSED

    def drain(self):
        if self.ledger_is_up and self.table.bankroll.unanswered:
            self.answer(self.ledger.apply(self.table.bankroll.unanswered[0]))

    def answer(self, outcome):
        """To the oldest operation that awaits the ledger."""
        bankroll = self.table.bankroll
        number = bankroll.asked_count - len(bankroll.unanswered)
        self.do(inputs.LedgerAnswered([(number, outcome)]))

    def restart(self, **orders):
        """Lose all but what was stored, and have no gateway yet."""
        saved, results = self.all(effects.SaveTable)[-1], self.results
        self.table = stored.table_of(
            stored.decode(saved.state),
            self.table.game,
            self.settings,
            inputs.Conditions(reachable=False),
            saved.unanswered,
            results[-1] if results else None,
        )
        rows = [move.row for move in self.all(effects.AppendMove)]
        open_id = self.table.hand and self.table.hand.id
        self.do(inputs.Load([row for row in rows if row.hand_id == open_id], **orders))

    def recover(self):
        self.do(inputs.ConditionsChanged(inputs.Conditions(), recovered=True))

    def wait(self, span_ms):
        until_ms = self.now_ms + span_ms
        while self.wake_ms is not None and self.wake_ms <= until_ms:
            self.now_ms = max(self.now_ms, self.wake_ms)
            self.do(inputs.Tick())
        self.now_ms = until_ms

    def wait_until(self, condition):
        while not condition():
            self.wait(max(self.wake_ms - self.now_ms, 0))

    def awaited_people(self):
        turns = self.table.turns.values()
        return [s.player_id for s, _ in turns if not s.automatic and not s.pending_bet]

    def next_turn(self):
        """Let time pass until a person has a decision, and name them."""
        self.wait_until(self.awaited_people)
        return self.awaited_people()[0]

    def move(self, player, text=None):
        """Returns the number of the update that shows it, or None for a bet that must wait."""
        sitting, seat = self.table.turns[player]
        if text is None:
            move = cardroom_bots.choose(views.observation(self.table, sitting, seat))
        else:
            move = self.table.game.read_move(text)
        self._commands += 1
        act = inputs.Act(player, f"c{self._commands}", self.table.hand.decision(seat), move)
        self.resend = partial(self._act, act)
        return self.resend()

    def _act(self, act):
        for effect in self.do(act):
            match effect:
                case effects.AnswerLater():
                    return None
                case effects.AlreadyAccepted(sequence) | effects.Publish(effects.Update(sequence)):
                    return sequence
        raise AssertionError("the move was not answered")

    def play_hand(self):
        last = self.table.results.last_hand_id

        def has_ended():
            return self.table.results.last_hand_id != last

        while not has_ended():
            self.wait_until(lambda: self.awaited_people() or has_ended())
            if not has_ended():
                self.move(self.awaited_people()[0])
        return self.table.results.last

    def sit(self, player, *, connected=True, **options):
        request = SitRequest(entrant=Entrant(player_id=player), **options)
        self.do(inputs.Sit(request, named(player)))
        if connected:
            self.do(inputs.Connected(player))

    def sitting(self, player):
        return self.table.seats.get(player)

    def left_ms(self, player):
        deadline_ms = self.table.deadline_ms(self.sitting(player))
        return None if deadline_ms is None else deadline_ms - self.now_ms

    def everything_seen(self):
        """All that viewers are shown, but for the clocks: the shared part, and each person's."""
        snapshot = views.snapshot(self.table, self.now_ms)
        update = snapshot.shared.decode()
        update.ClearField("server_time_ms")
        for turn in (*update.hand.turns, *update.awaiting_ready):
            turn.ClearField("deadline_ms")
        return update, {player: you.decode() for player, you in snapshot.own.items()}

    def own_view(self, player):
        return self.everything_seen()[1][player]
