"""Seeded random lives of a table, with crashes, and every promise checked at the end.

python -m tests.table.simulation --seeds 0 1000 [--game NAME] [--crash-share 1] [--private]
"""

import argparse
import asyncio
import hashlib
import json
import random
import time
from contextlib import suppress
from dataclasses import dataclass
from unittest.mock import patch

import sqlalchemy as sa
from structlog.testing import capture_logs

import cardroom_bots
from cardroom_games import fairness, registry
from cardroom_games.interface import Observation
from cardroom_ledger.store.audit import audit
from cardroom_ledger.store.schema import holds, wallets
from cardroom_proto.internal.v1 import table_host_pb2 as pb
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Command, ServerFrame
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PRIVATE, TABLE_KIND_PUBLIC, TableConfig
from cardroom_room.tables.ids import table_id_for
from cardroom_table.domain import stored, views
from cardroom_table.domain.step import step
from cardroom_table.host.link import Client
from cardroom_table.store import history, schema, tables
from tests.ledger.operations import grant
from tests.table.simulated_host import Clock, Disk, HostProcess, Ledger, run

STUCK_AFTER_S = 86_400  # of simulated time
GRANTS_CENTS = {"ann": 1_000_000, "bo": 80_000, "cy": 1_000_000, "di": 1_000_000, "ed": 1_000_000}


@dataclass
class Outcome:
    hands: int
    crashes: int
    digest: str  # of every frame that was sent, and of both databases


class Player:
    """Knows only what its frames have told it."""

    def __init__(self, player_id):
        self.id = player_id
        self.update = None
        self.last_hand_id = ""
        self.history = []
        self.unanswered = {}

    def see(self, update):
        if self.update is not None:
            gap = update.sequence - self.update.sequence
            assert gap >= 0 if update.snapshot else gap == 1, "an update was lost or taken back"
        self.update = update
        self.last_hand_id = update.result.hand_id or self.last_hand_id
        if update.snapshot or any(event.HasField("dealt") for event in update.events):
            self.history = []
        self.history += [event.game for event in update.events if event.HasField("game")]

    def may_move(self):
        is_asked = self.update is not None and self.update.you.HasField("decision")
        return is_asked and not any(c.HasField("act") for c in self.unanswered.values())


class Simulation:
    """It is also the hosts' link to the players."""

    kind = TABLE_KIND_PUBLIC
    shut_out = ("TABLE_",)  # the only reasons for which an accepted move's resend may be refused

    def __init__(self, game, seed, crash_share):
        self.game, self.crash_share = registry.get(game), crash_share
        self.chance = random.Random(f"{game} {seed}")
        random.seed(seed)  # for the jitter of retries
        self.entropy = random.Random(f"entropy {game} {seed}").randbytes
        self.table_id = table_id_for(game, str(seed))
        self.players = {player_id: Player(player_id) for player_id in GRANTS_CENTS}
        self.disk = Disk(self.dies)
        self.ledger = Ledger(lambda: self.chance.random() < 0.1)
        self.ledger.book([grant(player_id, cents) for player_id, cents in GRANTS_CENTS.items()])
        self.digest = hashlib.sha256()
        self.accepted = {}  # each move command with its answer, by its id
        self.command_count = self.crashes = 0
        self.process = self.config = self.starting = None
        self.has_lost_a_commit = False

    # The host's lives.

    def dies(self, committed):
        """At a share of 1, each commit is first lost to a crash, and then followed by one."""
        if self.crash_share == 1:
            dies = self.starting.done() and committed == self.has_lost_a_commit
            self.has_lost_a_commit ^= dies
        else:
            dies = self.chance.random() < self.crash_share / 2
        if dies:
            self.crashes += 1
            shown = self.everything_shown() if committed else None
            self.process.kill()
            self.starting.cancel()
            self.starting = asyncio.create_task(self.start(shown))
        return dies

    async def start(self, shown_before=None):
        process = self.process = HostProcess(self.game.name, self.disk, self.ledger, self.entropy)
        await process.load(self)
        if shown_before is not None:
            assert self.everything_shown() == shown_before, "a restart changed the table"
        if self.config is not None:
            for player in self.players.values():
                self.watch(player)
        await process.host.committer.flushed()
        for player in self.players.values():
            for command in list(player.unanswered.values()):
                process.commands.handle(Client(self, 0, player.id), command)

    async def started(self):
        while not self.starting.done():
            await asyncio.wait([self.starting])
        self.starting.result()

    def everything_shown(self):
        """But for the clocks, which restart. None for a table that a host would not load."""
        live = self.process.host.peek(self.table_id)
        if live is None or live.table.is_done or not live.table.has_opened:
            return None
        snapshot = views.snapshot(live.table, Clock().now_ms())
        update = snapshot.shared.decode()
        for turn in (*update.hand.turns, *update.awaiting_ready):
            turn.ClearField("deadline_ms")
        timeouts = [sitting.timeouts for sitting in live.table.seats]
        memory = json.dumps(live.table.results.memory)
        return update, snapshot.own, timeouts, memory, list(live.table.bankroll.unanswered)

    # The link.

    def send(self, delivery):
        client, data, _ = delivery
        self.digest.update(client.player_id.encode() + data)
        player, frame = self.players[client.player_id], ServerFrame.FromString(data)
        if frame.HasField("update"):
            player.see(frame.update)
        answer = frame.answer
        if command := player.unanswered.pop(answer.command_id, None):
            assert answer.refusal.reason != "INTERNAL"
            if command.HasField("act") and not answer.HasField("refusal"):
                first = self.accepted.setdefault(command.id, (player, command, answer.sequence))
                assert answer.sequence == first[2], "a resend got another answer"
            elif command.id in self.accepted:
                assert answer.refusal.reason.startswith(self.shut_out), "a resend was refused"

    def part(self, parting):
        assert not parting.moved, "the table was reloaded"

    def watch(self, player, *, afresh=False):
        last_sequence = player.update.sequence if player.update and not afresh else 0
        command = Command(table_id=self.table_id, watch={"last_sequence": last_sequence})
        self.process.commands.handle(Client(self, 0, player.id), command)

    def command(self, player, command):
        if not command.id:
            self.command_count += 1
            command.id, command.table_id = f"c{self.command_count}", self.table_id
        player.unanswered[command.id] = command
        self.process.commands.handle(Client(self, 0, player.id), command)

    async def call(self, method, request):
        """Until the host answers, as the lobby does."""
        while True:
            await self.started()
            task = self.process.spawn(getattr(self.process.api, method)(request, None))
            await asyncio.wait([task])
            if not (task.cancelled() or getattr(task.exception(), "retryable", False)):
                return task.result()

    # The players.

    def move(self, player):
        update, config = player.update, self.config
        seat, public, private = update.you.decision.seat, update.hand.view, update.you.view
        seen = Observation(
            config.game, config.options, config.stake_cents, seat, public, private, player.history
        )
        move = cardroom_bots.choose(seen, cardroom_bots.Level.EASY, self.chance.getrandbits(32))
        self.command(player, Command(act={"decision": update.you.decision, "move": move}))

    async def something_happens(self):
        chance, table_id = self.chance, self.table_id
        player = chance.choice(list(self.players.values()))
        movers = [each for each in self.players.values() if each.may_move()]
        match chance.choices(range(11), weights=[80, 3, 1, 5, 1, 1, 2, 1, 2, 1, 8])[0]:
            case 0 if movers:
                self.move(chance.choice(movers))
                if chance.random() < 0.05:
                    await self.resend_last_move()
            case 0:
                await asyncio.sleep(1)
            case 1:
                await asyncio.sleep(chance.choice([1, 4, 21]))
            case 2 if player.id != "ann":  # so that the table lives on
                request = pb.StandRequest(table_id=table_id, player_id=player.id)
                request.after_hand = chance.random() < 0.5
                await self.call("stand", request)
            case 3:
                entrant = pb.Entrant(player_id=player.id)
                await self.call(
                    "sit", pb.SitRequest(table_id=table_id, entrant=entrant, replace_bot=True)
                )
            case 4:
                self.command(player, Command(sit_out={"sitting_out": chance.random() < 0.5}))
            case 5:
                self.command(player, Command(top_up={"stack_cents": 50_000}))
            case 6 if player.update:
                offer = {"hand_id": player.update.hand.id, "entropy": chance.randbytes(8)}
                self.command(player, Command(add_entropy=offer))
            case 7:
                self.command(player, Command(mute={"player_id": "ann", "muted": True}))
            case 8:
                self.command(player, Command(chat={"text": "Hello"}))
            case 9 if player.id != "ann":
                self.command(player, Command(confirm_hands={"enabled": chance.random() < 0.5}))
            case 10:
                self.command(player, Command(ready={"after_hand_id": player.last_hand_id}))

    async def resend_last_move(self):
        await self.settled()
        command_id = f"c{self.command_count}"
        if command_id in self.accepted:
            self.command(*self.accepted[command_id][:2])

    async def settled(self):
        await asyncio.sleep(0.001)
        await self.started()

    def is_closed(self):
        return tables.load_table(self.disk.sql, self.table_id) is None

    async def live(self, actions):
        self.starting = asyncio.create_task(self.start())
        request = pb.OpenTableRequest(
            table_id=self.table_id,
            config=TableConfig(game=self.game.name, kind=self.kind),
            founders=[pb.Entrant(player_id=player_id) for player_id in ("ann", "bo")],
            fill_to=min(self.game.usual_seats, 4),
        )
        self.config = (await self.call("open_table", request)).table.config
        for player in self.players.values():
            self.watch(player)
        for _ in range(actions):
            await self.settled()
            with suppress(Refusal):
                await self.something_happens()
        for player_id in self.players:
            with suppress(Refusal):
                await self.call(
                    "stand", pb.StandRequest(table_id=self.table_id, player_id=player_id)
                )
        for _ in range(1_000):
            await asyncio.sleep(5)
            await self.started()
            if self.is_closed():
                break
        assert self.is_closed(), "the table never closed"
        self.process.kill()

    def check(self):
        disk, books = self.disk.sql, self.ledger.sql
        results = list(map(history.unpack, disk.scalars(sa.select(schema.hands.c.result))))
        records = {r.hand_id: json.loads(views.whole_result(r, {}).record_json) for r in results}
        owed_cents = dict(GRANTS_CENTS)
        for record in records.values():
            assert not record.get("voided")
            fairness.check_deal(record)
            fairness.check_payouts(record)
            for player, cents in zip(record["players"], record["payouts"], strict=True):
                if not player["bot"]:
                    owed_cents[player["id"]] += cents
        balances = sa.select(wallets.c.player_id, wallets.c.available_cents)
        assert dict(books.execute(balances).all()) == owed_cents
        assert not books.execute(sa.select(holds).where(~holds.c.released)).all()
        assert audit(books).balanced

        journal = {row.command_id: row for row in disk.execute(sa.select(schema.journal))}
        for command_id, (player, command, _) in self.accepted.items():
            decision, text = command.act.decision, self.game.write_move(command.act.move)
            record = records[decision.hand_id]
            seat = [each["id"] for each in record["players"]].index(player.id)
            bets = len(record["players"]) if self.game.betting else 0
            place = bets + journal[command_id].position if decision.step else seat
            assert record["moves"][place] == f"{seat} {text}", "an acknowledged move was lost"

        for sql in (disk, books):
            self.digest.update("".join(sql.connection.driver_connection.iterdump()).encode())
        return Outcome(len(results), self.crashes, self.digest.hexdigest())


class PrivateSimulation(Simulation):
    """Its owner uses every power, and its players come by invitation."""

    kind = TABLE_KIND_PRIVATE
    shut_out = ("TABLE_", "REMOVED_FROM_TABLE", "SPECTATORS_OFF")

    async def something_happens(self):
        chance, seen = self.chance, (each.update for each in self.players.values() if each.update)
        ownership = max(seen, key=lambda update: update.sequence).table.ownership
        player = chance.choice(list(self.players.values()))
        whom, is_rare = {"player_id": player.id}, chance.random() < 0.25
        powers = [
            {"remove_player" if is_rare and player.id != "ann" else "readmit_player": whom},
            {"replace_invitation_code": {}},
            {"lock_table": {"locked": is_rare}},
            {"allow_spectators": {"allowed": not is_rare}},
            {"hand_over": whom},
        ]
        match chance.choices(range(3), weights=[8, 1, 1])[0]:
            case 0:
                await super().something_happens()
            case 1:
                owner = self.players.get(ownership.owner_id, player)
                self.command(owner, Command(**chance.choices(powers, [4, 1, 1, 1, 1])[0]))
            case 2:
                where = {"table_id": self.table_id}
                invite = pb.InviteRequest(**where, **whom, code_number=ownership.code_number)
                await self.call("invite", invite)
                await self.call("sit", pb.SitRequest(**where, entrant=whom, replace_bot=True))
                await self.settled()
                self.watch(player, afresh=True)  # they may have been shut out


def check_ownership(table, hand_before):
    ownership = table.ownership
    assert ownership.owner_id not in ownership.removed_ids
    for sitting in filter(None, map(table.seats.get, ownership.removed_ids)):
        assert table.has_stake(sitting), "a removed player kept their chair"
    if table.hand is not None and table.hand is not hand_before:
        assert not {*table.hand.players} & {*ownership.removed_ids}, "a removed player was dealt in"


def checked_step(table, input, now_ms, entropy):
    before = stored.encode(stored.state_of(table)), table.sequence
    hand = table.hand
    try:
        effects = step(table, input, now_ms, entropy)
    except Refusal:
        assert (stored.encode(stored.state_of(table)), table.sequence) == before
        raise
    check_ownership(table, hand)
    return effects


def simulate(game, seed, *, crash_share, actions=400, private=False):
    async def main():
        simulation = (PrivateSimulation if private else Simulation)(game, seed, crash_share)
        async with asyncio.timeout(STUCK_AFTER_S):
            await simulation.live(actions)
        return simulation.check()

    with capture_logs() as logs, patch("cardroom_table.host.live_table.step", checked_step):
        try:
            return run(main())
        finally:
            assert not [line for line in logs if line["log_level"] != "debug"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 20), metavar=("FROM", "BELOW"))
    parser.add_argument("--game", choices=registry.names(), help="by default, all")
    parser.add_argument("--crash-share", type=float, default=0.02, help="of commits; 1 for all")
    parser.add_argument("--private", action="store_true", help="with an owner who uses every power")
    arguments = parser.parse_args()
    hands, crashes, started_s = 0, 0, time.process_time()
    for seed in range(*arguments.seeds):
        for game in [arguments.game] if arguments.game else registry.names():
            try:
                outcome = simulate(
                    game, seed, crash_share=arguments.crash_share, private=arguments.private
                )
            except Exception as error:
                error.add_note(f"To repeat it: --game {game} --seeds {seed} {seed + 1}")
                raise
            hands, crashes = hands + outcome.hands, crashes + outcome.crashes
    per_minute = hands * 60 / (time.process_time() - started_s)
    print(f"{hands:,} hands and {crashes:,} crashes; {per_minute:,.0f} hands a minute of CPU")


if __name__ == "__main__":
    main()
