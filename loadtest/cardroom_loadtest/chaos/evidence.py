"""What the room says once play is over: to each player through a gateway, and to the operator."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import grpc

from cardroom_client import Client, Endpoints, Refusal, board
from cardroom_client.rpc.retries import retrying
from cardroom_console.tasks import for_each, poll
from cardroom_loadtest.chaos.history import Guest, History
from cardroom_proto.operator.v1.leaderboard_pb2 import (
    GetBoardsStatusRequest,
    GetBoardsStatusResponse,
    RebuildBoardsRequest,
)
from cardroom_proto.operator.v1.leaderboard_pb2_grpc import LeaderboardOperatorServiceStub
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerRequest, AuditLedgerResponse
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_proto.reasons import Reason
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.leaderboard_pb2 import Board
from cardroom_proto.v1.tournament_pb2 import Tournament, TournamentEntry
from cardroom_proto.v1.wallet_pb2 import Balance, Hold, StatementLine
from cardroom_runtime.rpc.client import open_channel
from cardroom_supervisor.room.room import Room

T = TypeVar("T")

# How long each service may take to catch up, once the faults are over.
CATCH_UP_S = 60.0

_PAGE_SIZE = 100
_READERS = 8


@dataclass(slots=True)
class Wallet:
    balance: Balance
    holds: list[Hold]
    statement: list[StatementLine]


@dataclass(slots=True)
class Evidence:
    audit: AuditLedgerResponse = field(default_factory=AuditLedgerResponse)
    wallets: dict[str, Wallet] = field(default_factory=dict)  # by player
    hands: dict[str, HandResult] = field(default_factory=dict)  # from the players' histories
    open_table_ids: set[str] = field(default_factory=set)  # by their hosts' word, or the lobby's
    chip_boards: dict[str, dict[str, int]] = field(default_factory=dict)  # by game and player
    prize_board: dict[str, int] = field(default_factory=dict)  # by player
    # By id, each with its standings.
    tournaments: dict[str, tuple[Tournament, list[TournamentEntry]]] = field(default_factory=dict)
    # By leaderboard replica, how many values a rebuild changed. None if it never finished.
    corrected_counts: dict[str, int | None] = field(default_factory=dict)


async def gather_evidence(room: Room, history: History, catch_up_s: float = CATCH_UP_S) -> Evidence:
    async with AsyncExitStack() as on_exit:
        return await _Collector(room, history, catch_up_s, on_exit).run()


class _Collector:
    def __init__(
        self, room: Room, history: History, catch_up_s: float, on_exit: AsyncExitStack
    ) -> None:
        self._room = room
        self._history = history
        self._catch_up_s = catch_up_s
        self._on_exit = on_exit
        self._evidence = Evidence()
        self._ledger = LedgerOperatorServiceStub(self._channel(room.settings.address("ledger")))
        self._leaderboards = {
            name: LeaderboardOperatorServiceStub(self._channel(process.address))
            for name, process in room.processes.items()
            if process.service == "leaderboard"
        }

    async def run(self) -> Evidence:
        evidence, guests = self._evidence, self._history.guests
        if not guests:
            return evidence
        # A new guest's grant would move the books while they are being read.
        reader = await self._on_exit.enter_async_context(self._client(next(iter(guests.values()))))
        # What has not settled when the time is up is left for the checker to judge.
        evidence.open_table_ids = await poll(
            lambda: self._open_table_ids(reader), self._catch_up_s, lambda table_ids: not table_ids
        )
        await poll(
            self._audit,
            self._catch_up_s,
            lambda audit: (
                not (audit.open_hold_count or audit.house_cents.get("escrow"))
                and audit.player_count >= len(guests)
            ),
        )
        for tournament_id in self._history.entrants:
            evidence.tournaments[tournament_id] = (
                await reader.tournaments.get(tournament_id),
                [entry async for entry in reader.tournaments.standings(tournament_id)],
            )
        await for_each(guests.items(), lambda entry: self._read_player(*entry), _READERS)
        evidence.audit = await self._audit()  # reading a balance may have brought a daily top-up
        await self._read_boards(reader)
        return evidence

    async def _open_table_ids(self, reader: Client) -> set[str]:
        async def is_open(table_id: str) -> bool:
            try:
                return not (await reader.lobby.table(table_id)).closed
            except Refusal as refusal:
                return refusal.reason not in (Reason.TABLE_CLOSED, Reason.TABLE_NOT_FOUND)

        if listed := {table.id async for table in reader.lobby.tables(page_size=_PAGE_SIZE)}:
            return listed
        seen = sorted(self._history.table_ids)
        answers = await for_each(seen, is_open, _READERS)
        return {table_id for table_id, answer in zip(seen, answers, strict=True) if answer}

    async def _audit(self) -> AuditLedgerResponse:
        request = AuditLedgerRequest()
        return await self._ask(lambda: self._ledger.AuditLedger(request, timeout=CATCH_UP_S))

    async def _read_player(self, player_id: str, guest: Guest) -> None:
        async with self._client(guest) as client:
            async for hand in client.history.hands(guest.game, page_size=_PAGE_SIZE):
                self._evidence.hands[hand.hand_id] = hand
            self._evidence.wallets[player_id] = Wallet(
                await client.wallet.balance(),
                [hold async for hold in client.wallet.holds()],
                [line async for line in client.wallet.statement(page_size=_PAGE_SIZE)],
            )

    async def _read_boards(self, reader: Client) -> None:
        evidence = self._evidence
        for name in self._leaderboards:
            await self._status(name, lambda now: now.last_number >= evidence.audit.last_number)
        for game in self._room.settings.games:
            evidence.chip_boards[game] = await _values(reader, board("chips", game))
        evidence.prize_board = await _values(reader, board("prizes"))
        first = next(iter(self._leaderboards.values()))
        await self._ask(lambda: first.RebuildBoards(RebuildBoardsRequest()))
        for name in self._leaderboards:
            status = await self._status(name, _is_rebuilt)
            evidence.corrected_counts[name] = (
                status.corrected_count if _is_rebuilt(status) else None
            )

    async def _status(
        self, name: str, is_final: Callable[[GetBoardsStatusResponse], bool]
    ) -> GetBoardsStatusResponse:
        replica, request = self._leaderboards[name], GetBoardsStatusRequest()
        ask = partial(self._ask, lambda: replica.GetBoardsStatus(request))
        return await poll(ask, self._catch_up_s, is_final)

    async def _ask(self, call: Callable[[], Awaitable[T]]) -> T:
        return await retrying(lambda _left_s: call(), CATCH_UP_S)

    def _client(self, guest: Guest) -> Client:
        gateway = Endpoints(self._room.grpc_address)
        return Client(gateway, device_key=guest.device_key, deadline_s=CATCH_UP_S)

    def _channel(self, address: str) -> grpc.aio.Channel:
        channel = open_channel(address, self._room.settings.key("operator_key"))
        self._on_exit.push_async_callback(channel.close)
        return channel


async def _values(reader: Client, ranking: Board) -> dict[str, int]:
    standings = reader.rankings.top(ranking, page_size=_PAGE_SIZE)
    return {standing.player.player_id: standing.value_hundredths async for standing in standings}


def _is_rebuilt(status: GetBoardsStatusResponse) -> bool:
    return not status.rebuilding and status.HasField("corrected_count")
