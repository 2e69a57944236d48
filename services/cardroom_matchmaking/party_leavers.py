"""Takes deleted and banned players out of parties, whether or not anybody is looking."""

import asyncio
from collections.abc import Sequence
from functools import partial

from cardroom_matchmaking.clients.party_accounts import PartyAccounts
from cardroom_matchmaking.store import parties
from cardroom_matchmaking.store.transactions import Store
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.refusals import Refusal
from cardroom_room.service import Service
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.feeds.follower import Batch, Follower

WINDOW_S = 1.0
CHECKED_AT_ONCE = 500


class PartyLeavers:
    """It stores no cursor, which would cost a write at each sign-up, so a start checks everyone."""

    def __init__(self, service: Service, store: Store, accounts: PartyAccounts) -> None:
        self._store = store
        self._accounts = accounts
        self._feed = Follower(
            service, "accounts", AccountEvent, self._follow, after=None, window_s=WINDOW_S
        )

    async def check_everyone(self) -> None:
        await self._feed.caught_up.wait()
        backoff = Backoff()
        while True:
            try:
                return await self._check(await self._store.read(parties.everyone))
            except Refusal:
                await asyncio.sleep(backoff.delay_s())

    async def _follow(self, batch: Batch[AccountEvent]) -> None:
        ids = [e.profile_changed.player_id for e in batch.entries if e.profile_changed.deleted]
        # A listing doesn't say whether the ban is from the room, or only from the boards.
        ids += (e.listing_changed.player_id for e in batch.entries if _has_ban(e))
        await self._check(ids)

    async def _check(self, player_ids: Sequence[str]) -> None:
        for start in range(0, len(player_ids), CHECKED_AT_ONCE):
            some = player_ids[start : start + CHECKED_AT_ONCE]
            placed_ids = await self._store.read(partial(parties.placed_among, player_ids=some))
            if gone_ids := placed_ids - (await self._accounts.profiles(placed_ids)).keys():
                changes = await self._store.write(partial(parties.erase, player_ids=gone_ids))
                await self._accounts.withdraw_invitations(changes)


def _has_ban(event: AccountEvent) -> bool:
    return event.listing_changed.banned_until_ms > 0
