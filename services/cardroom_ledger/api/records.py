"""`RecordService`: a player's record against their friends, worked out when it is asked for.

Nothing is stored for it, so it costs a settlement nothing, and an annulment corrects it at once.
"""

import asyncio
from functools import partial
from time import monotonic

from cardroom_ledger.domain.checks import check_id
from cardroom_ledger.domain.records import Records
from cardroom_ledger.store.hands import rest_since, shared_hands, wallets_of
from cardroom_proto.internal.v1.friends_pb2 import ListRecordsRequest, ListRecordsResponse
from cardroom_proto.refusals import invalid
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.rate_limit import RateLimit
from cardroom_runtime.sql.database import Database

MAX_OTHERS = 1_000
MOST_SLICES = 100  # of the player's statement
MOST_HANDS = 5_000
CALLS_PER_MINUTE = 20


class RecordApi:
    def __init__(self, database: Database) -> None:
        self._database = database
        problem = "You have asked for your records too often."
        self._rate = RateLimit(CALLS_PER_MINUTE, 60, "records_per_minute", problem)
        self._reading = asyncio.Lock()  # so that settlements keep at least half of the time

    async def list_records(
        self, request: ListRecordsRequest, _caller: Caller
    ) -> ListRecordsResponse:
        player_id = check_id("player_id", request.player_id)
        if len(request.other_ids) > MAX_OTHERS:
            raise invalid("other_ids", f"may have at most {MAX_OTHERS:,} ids")
        ids = [player_id, *(check_id("other_ids", id_) for id_ in request.other_ids)]
        self._rate.take(player_id, monotonic())
        wallets = await self._database.read(partial(wallets_of, player_ids=ids))
        if (own := wallets.pop(player_id, None)) is None:
            return ListRecordsResponse()
        read = partial(shared_hands, wallet=own, other_wallets=list(wallets.values()))
        records, hand_count = Records(player_id, wallets), 0
        before: int | None = None
        for _ in range(MOST_SLICES):
            async with self._reading:
                started_s = monotonic()
                hands, before = await self._database.read(partial(read, before=before))
                for hand in hands:
                    records.add(hand)
                await rest_since(started_s)
            hand_count += len(hands)
            if before is None or hand_count >= MOST_HANDS:
                break
        return ListRecordsResponse(records=records.most_played_first(), partial=before is not None)
