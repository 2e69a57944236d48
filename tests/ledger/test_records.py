"""A player's record against their friends."""

import pytest

from cardroom_ledger.api.records import CALLS_PER_MINUTE, MOST_HANDS
from cardroom_ledger.store.hands import SHARED_SLICE_LINES
from cardroom_proto.internal.v1.friends_pb2 import ListRecordsRequest
from cardroom_proto.internal.v1.friends_pb2_grpc import RecordServiceStub
from cardroom_proto.refusals import Refusal
from tests.harness import Stack
from tests.ledger.operations import Ledger, seat, settle, void


@pytest.fixture(scope="module")
async def stack(database):
    async with Stack(["ledger"], database=database) as stack:
        yield stack


def hand(payouts, **fields):
    return settle(*(seat(player, cents) for player, cents in payouts.items()), **fields)


async def ask(stack, player, *others):
    request = ListRecordsRequest(player_id=player, other_ids=others)
    return await RecordServiceStub(stack.channel("ledger")).ListRecords(request)


async def records(stack, player, *others):
    return {
        each.player_id: (each.hand_count, each.ahead_count, each.behind_count, each.net_cents)
        for each in (await ask(stack, player, *others)).records
    }


async def test_a_record_counts_shared_hands_and_forgets_annulled_ones(stack):
    ledger = Ledger(stack)
    ann, bob, cat, stranger, absent = await ledger.seated(5)
    rigged = hand({ann: -700, bob: 700})
    await ledger.apply(
        hand({ann: 300, bob: -200, stranger: -100, cat: 0}),
        hand({ann: 0, bob: 0}, ranked=False),
        hand({bob: 5, cat: -5}),
        hand({ann: 950, bob: -1_000}, game="pai_gow", commission_cents=50),
        void(hand({ann: 0, bob: 0})),
        *(hand({ann: 1, "bot": -1}) for _ in range(SHARED_SLICE_LINES)),
        rigged,
    )
    found = await records(stack, ann, bob, cat, absent, "nobody")
    assert found == {bob: (3, 1, 1, -500), cat: (1, 1, 0, 0)}
    assert await records(stack, bob, ann) == {ann: (3, 1, 1, 500)}

    await ledger.annul(hand_ids=[rigged.settle.hand_id])
    await stack.restart("ledger")
    assert await records(stack, ann, bob) == {bob: (2, 1, 0, 200)}
    assert not (await ask(stack, ann, bob)).partial


async def test_the_work_for_one_player_is_bounded(stack):
    ledger = Ledger(stack)
    ann, bob = await ledger.seated(2)
    for _ in range(MOST_HANDS // 500):
        await ledger.apply(*(hand({ann: 0, bob: 0}) for _ in range(500)))
    await ledger.apply(hand({ann: 1, bob: -1}))
    found = await ask(stack, ann, bob)
    assert (found.partial, found.records[0].hand_count) == (True, MOST_HANDS)

    async def flood():
        for _ in range(10 * CALLS_PER_MINUTE):
            await ask(stack, "flooder", bob)

    with pytest.raises(Refusal, match="too often"):
        await flood()
