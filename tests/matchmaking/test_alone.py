"""The matchmaker with every other service down, and the test in a gateway's place."""

from cardroom_proto.internal.v1.feed_pb2 import ReadFeedRequest
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.internal.v1.matchmaking_pb2 import ReportPresenceRequest, TicketChanged
from cardroom_proto.internal.v1.matchmaking_pb2_grpc import PresenceServiceStub
from cardroom_proto.v1.matchmaking_pb2 import CreateTicketRequest
from cardroom_proto.v1.matchmaking_pb2_grpc import MatchmakingServiceStub
from tests.harness import Stack, eventually
from tests.ledger.operations import as_player

SHORT_LIVES = {
    "ticket_bot_wait_ms": 0,
    "ticket_absence_ms": 2_000,
    "ticket_expiry_ms": 4_000,
    "ticket_retention_ms": 1_500,
}


async def test_tickets_lapse_with_a_reason_and_then_leave_the_feed():
    async with Stack(["matchmaking"], settings=SHORT_LIVES) as stack:
        channel = stack.channel("matchmaking")
        request = CreateTicketRequest(idempotency_key="k", game="big_two", decline_bots=True)
        for player in ("here", "gone"):
            await MatchmakingServiceStub(channel).CreateTicket(request, **as_player(player))
        report = ReportPresenceRequest(present_ids=["here", "stranger\0"])
        waiting = await PresenceServiceStub(channel).ReportPresence(report)
        assert sorted(waiting.waiting_ids) == ["gone", "here"]
        reasons = {}

        async def feed_is_empty():
            await PresenceServiceStub(channel).ReportPresence(report)
            entries = (
                await FeedServiceStub(channel).ReadFeed(ReadFeedRequest(after=0))
            ).page.entries
            for change in map(TicketChanged.FromString, entries):
                reasons[change.player_id] = change.ticket.failure.reason
            return not entries

        await eventually(feed_is_empty)
        assert reasons == {"here": "NO_MATCH", "gone": "PLAYER_ABSENT"}
        assert await stack.metric("matchmaking", "cardroom_tickets_ended_total") == 2
