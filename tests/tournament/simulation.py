"""Plays seeded tournaments on the real state machine and store, with crashes and two replicas.

    python -m tests.tournament.simulation --seeds 0 1000

Calls, answers and finished hands are delayed, repeated and lost. Meanwhile people enter, withdraw
and are disqualified, and the operator pauses, cancels and closes tables.
"""

import argparse
import math
import sqlite3
from collections import Counter, deque
from contextlib import suppress
from fractions import Fraction
from functools import cache
from random import Random

import sqlalchemy as sa

from cardroom_games.configs import DEFAULT_OFFER
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.sql.migrations import migrate
from cardroom_tournament.domain import inputs
from cardroom_tournament.domain.terms import resolve
from cardroom_tournament.domain.tournament import Phase, Status
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store import records
from cardroom_tournament.store.transaction import Transaction
from tests.tournament.world import HOUSE, World

START_MS = 1_000_000
STACK_CENTS = 4_000
SETTINGS = TournamentSettings.model_construct(games=(), tournament_break_ms=1_000)


def in_memory(connection):
    return sa.create_engine("sqlite://", creator=lambda: connection, poolclass=sa.StaticPool)


@cache
def _empty_database():
    connection = sqlite3.connect(":memory:")
    with in_memory(connection).begin() as sql:
        migrate(sql, "tournament", "cardroom_tournament")
    return connection


@cache
def _connection():
    """One for all runs, as it keeps the compiled statements."""
    driver = sqlite3.connect(":memory:")
    return driver, in_memory(driver).connect()


def fresh_database():
    driver, sql = _connection()
    sql.rollback()
    _empty_database().backup(driver)
    return sql


class Simulation:
    def __init__(self, seed, entrant_count, game, crash_chance):
        self.random = random = Random(seed)
        self.crash_chance = crash_chance
        self.world, self.sql, self.now_ms = World(), fresh_database(), START_MS
        self.replicas = [{}, {}]  # what each has in memory
        self.calls = []  # on their way to another service
        self.answers = []
        self.feed, self.feed_position = [], 0
        self.seen = Counter()

        people = [f"p{number}" for number in range(entrant_count)]
        self.people, self.is_calm = people, random.random() < 0.4
        if not self.is_calm:
            self.world.ledger.poor = set(people[2::17])
        terms = pb.TournamentTerms(
            game=game,
            fee_cents=random.choice([0, 101, 10_000]),
            added_cents=random.choice([0, 777]),
            max_entrants=entrant_count,
            starts_at_ms=START_MS + random.choice([2_000, 6_000]),
        )
        late_count = 0
        if game == "osphe":
            terms.knockout.starting_stack_cents, terms.knockout.level_seconds = STACK_CENTS, 5
            terms.knockout.late_entry_levels = random.choice([0, 2])
            late_count = min(entrant_count - 2, random.randrange(8))
        else:
            terms.rounds.round_count, terms.rounds.hands_per_round = random.choice([(2, 2), (3, 1)])
        self.latecomers = people[entrant_count - late_count :]
        self.wishes = deque(inputs.Enter(each) for each in people[: entrant_count - late_count])
        transaction = self._begin({})
        self.id = transaction.create(resolve(terms, DEFAULT_OFFER, private=False), realm="")
        transaction.finish()
        self.sql.commit()
        self.tournament = records.load(self.sql, self.id)

    def run(self):
        self._commit([self.wishes.popleft() for _ in range(len(self.wishes) - 1)])
        for _ in range(20_000):
            if self.tournament.has_ended and not len(self.tournament.calls):
                self._check_end()
                return self
            self._turn()
        raise AssertionError("The tournament is stuck.")

    def _turn(self):
        """The other services do some of their work, and then one transaction takes the news."""
        random, batch = self.random, []
        self.now_ms += random.choice([100, 400, 900])
        calls, self.calls = self._some_of(self.calls)
        for call in calls:
            self.answers.append(inputs.Answered(call.number, self.world.answer(call)))
            if random.random() < 0.05:  # another replica makes it too, later
                self.calls.append(call)
        for table in self._some_of(self.world.tables.dealing())[0]:
            voided = random.random() < 0.02
            payouts = {} if voided else self._payouts(table)
            hand = self.world.tables.finish_hand(table, payouts, voided=voided)
            self.feed.append(inputs.HandFinished(hand))
        if not self.is_calm:
            self._meddle()
        if self.latecomers and self.tournament.state.started_at_ms and random.random() < 0.5:
            self.wishes.append(inputs.Enter(self.latecomers.pop()))

        answers, self.answers = self._some_of(self.answers)
        batch += answers
        batch += self.feed[self.feed_position :]
        self.feed_position = len(self.feed)
        while self.wishes:
            batch.insert(random.randint(0, len(batch)), self.wishes.popleft())
        in_maintenance = not self.is_calm and random.random() < 0.03
        batch.append(inputs.Tick(in_maintenance=in_maintenance))
        for part in [[each] for each in batch] if self.crash_chance == 1 else [batch]:
            self._commit(part)

    def _some_of(self, items):
        self.random.shuffle(items)
        count = self.random.randint(len(items) // 2, len(items))
        return items[:count], items[count:]

    def _payouts(self, table):
        random, stacks = self.random, table.stacks
        if not self.tournament.is_knockout:
            return {player_id: 100 * random.randint(-3, 3) for player_id in stacks}
        assert all(stacks.values()), "somebody was dealt in with no chips"
        winner = random.choice(list(stacks))
        boldness = 0.8 if self.tournament.counts[Status.IN] > 400 else 0.3  # to save time
        all_in = [each for each in stacks if random.random() < boldness]
        risk_cents = {
            each: stacks[each] if each in all_in else table.stake_cents for each in stacks
        }
        losses = {each: min(risk_cents[each], stacks[each], stacks[winner]) for each in stacks}
        del losses[winner]
        return {each: -cents for each, cents in losses.items()} | {winner: sum(losses.values())}

    def _meddle(self):
        random, somebody = self.random, self.random.choice(self.people)
        roll = random.random()
        if roll < 0.04:
            self.wishes.append(inputs.Disqualify(somebody, deleted=random.random() < 0.5))
        elif roll < 0.12:
            self.wishes += [inputs.Withdraw(somebody), inputs.Enter(somebody)][
                : random.randint(1, 2)
            ]
        elif roll < 0.15 or self.tournament.state.paused:
            self.wishes.append(inputs.SetPaused(random.random() < 0.6))
        elif roll < 0.155:
            self.wishes.append(inputs.Cancel(pb.CANCEL_CAUSE_OPERATOR))
        elif roll < 0.19 and self.world.tables.of_player:
            table = random.choice(list(self.world.tables.of_player.values()))
            self.world.tables.close(table)
            self.feed.append(inputs.TableClosed(table.id))
            self.seen["tables closed"] += 1

    def _begin(self, known):
        return Transaction(self.sql, SETTINGS, known, now_ms=self.now_ms, random=self.random)

    def _commit(self, batch):
        known = self.random.choice(self.replicas)
        if crashes := self.random.random() < self.crash_chance:
            self._steps(self._begin(known), batch)  # a first try dies before its commit
            self.sql.rollback()
        transaction = self._begin(known)
        changes = self._steps(transaction, batch)
        self.sql.commit()
        transaction.remember()
        self.tournament = transaction.get(self.id)
        self.calls += [call for change in changes for call in change.calls]
        self._check_state()
        if crashes:
            self.seen["crashes"] += 1
            assert _contents(records.load(self.sql, self.id)) == _contents(self.tournament)
            known.clear()
            self.calls = [call for call in self.calls if self.random.random() < 0.8]
            self.answers = [answer for answer in self.answers if self.random.random() < 0.8]
            self.feed_position = max(min(self.feed_position, len(self.feed) - 2), 0)

    def _steps(self, transaction, batch):
        for input in batch:
            tournament = transaction.get(self.id)
            allowed = {table.number: table.allowed_hands for table in tournament.tables}
            with suppress(Refusal):
                transaction.apply(self.id, input)
            if tournament.is_knockout:
                self._check_dealing(tournament, allowed)
        self.seen["entries stored"] += len(transaction.get(self.id).entries.unsaved)
        return transaction.finish()[0]

    def _check_dealing(self, tournament, allowed_before):
        tables = list(tournament.tables)
        if not (dealt := [t for t in tables if t.allowed_hands > allowed_before.get(t.number, 0)]):
            return
        sizes = [table.size for table in tables]
        fewest, most = min(sizes), max(sizes)
        assert tournament.may_deal
        assert all(most - 1 <= table.size <= fewest + 1 for table in dealt), "out of balance"
        assert sum(sizes) > 5 * (len(tables) - 1), "a table should have been broken"
        paid_places = math.ceil(Fraction(15, 100) * tournament.entrant_count)
        if tournament.counts[Status.IN] == paid_places + 1 and len(tables) > 1:
            self.seen["hands for hand"] += 1
            assert len(dealt) == len(tables), "a table ran ahead"

    def _check_state(self):
        tournament, entrants = self.tournament, self.tournament.entrants()
        if tournament.is_knockout:
            assert sum(entry.stack_cents for entry in entrants) == len(entrants) * STACK_CENTS
        if tournament.state.phase is not Phase.RUNNING:
            return
        planned = [player_id for table in tournament.tables for player_id in table.player_ids]
        assert sorted(planned) == sorted(entry.player_id for entry in entrants if entry.table)
        for entry in entrants:
            assert entry.table or entry.status is not Status.IN, "somebody is at no table"
            if entry.table and entry.last_call not in tournament.calls:
                table = self.world.tables.by_id[tournament.tables[entry.table].id]
                assert table.closed or (entry.seated and entry.player_id in table.stacks)

    def _check_end(self):
        tournament, ledger = self.tournament, self.world.ledger
        entrants = tournament.entrants()
        self.seen[tournament.state.phase.value] += 1
        self.seen["hands"] += len(self.feed) - self.seen["tables closed"]
        assert not self.world.tables.of_player, "a table was left open"
        assert not ledger.escrow, "the escrow is not empty"
        assert sum(ledger.gains.values()) == 0
        was_played = any(entry.place for entry in entrants)
        for entry in tournament.entries:
            if entry.place:
                expected = {entry.prize_cents - tournament.terms.fee_cents}
            else:
                expected = {0, -tournament.terms.fee_cents * entry.deleted}
            assert ledger.gains[entry.player_id] in expected
        if not was_played:
            return
        ranked = sorted(entrants, key=lambda entry: (entry.place, entry.number))
        for index, entry in enumerate(ranked):
            assert entry.place == index + 1 or (index and entry.place == ranked[index - 1].place)
        is_last = [entry.status is Status.DISQUALIFIED for entry in ranked]
        assert is_last == sorted(is_last)
        paid = [entry.prize_cents for entry in ranked]
        assert paid == sorted(paid, reverse=True)
        unheld_cents = sum(tournament.prizes_cents[is_last.count(False) :])
        assert sum(paid) + unheld_cents == tournament.pool_cents
        if self.is_calm:
            assert ledger.gains[HOUSE] == -tournament.terms.added_cents


def _contents(tournament):
    parts = (tournament.entries, tournament.tables, tournament.calls)
    return tournament.state, +tournament.counts, [set(part) for part in parts]


def simulate(seed, entrant_count=None, game=None):
    """Small ones crash at every step, and others at sampled steps."""
    random = Random(f"the size for {seed}")
    largest = random.choices([12, 60, 300, 2_000], [60, 33, 6, 1])[0]
    entrant_count = entrant_count or random.randint(2, largest)
    game = game or random.choice(["osphe", "osphe", "osphe", "big_two", "pai_gow"])
    return Simulation(seed, entrant_count, game, 1 if entrant_count <= 12 else 0.1).run()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 100), metavar=("FIRST", "END"))
    seen = Counter()
    for seed in range(*parser.parse_args().seeds):
        try:
            seen += simulate(seed).seen
        except Exception as error:
            error.add_note(f"With the seed {seed}.")
            raise
    print(", ".join(f"{count:,} {name}" for name, count in sorted(seen.items())))


if __name__ == "__main__":
    main()
