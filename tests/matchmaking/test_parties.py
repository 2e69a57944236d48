"""Parties in a running room."""

import asyncio
from contextlib import aclosing

from cardroom_bots import choose
from cardroom_proto.internal.v1.feed_pb2 import ReadFeedRequest
from cardroom_proto.internal.v1.feed_pb2_grpc import FeedServiceStub
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.internal.v1.table_host_pb2 import Entrant, SitRequest
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.operator.v1.accounts_pb2 import BanPlayerRequest, ExportPlayerRequest
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from cardroom_proto.v1.inbox_pb2 import ListInboxRequest
from cardroom_proto.v1.lobby_pb2 import GetTableRequest
from cardroom_proto.v1.table_pb2 import TABLE_KIND_MATCHED, TABLE_KIND_PARTY
from tests.harness import eventually
from tests.lobby.room import bot_count, ids_of, people, reason_of
from tests.matchmaking.queueing import outcomes, queue, seated_once_together


async def befriend(leader, *others):
    for other in others:
        await leader.friends.request(other.player_id)
        await other.friends.accept(leader.player_id)


async def party_of(leader, *others):
    await befriend(leader, *others)
    for other in others:
        party = await other.party.join((await leader.party.invite(other.player_id)).id)
    return party.id


async def invitations_in_inbox(client):
    messages = (await client.stubs.inbox.ListInbox(ListInboxRequest())).messages
    return [m for m in messages if m.HasField("party_invitation")]


async def first_state(states, condition):
    async with asyncio.timeout(30):
        return await anext(state async for state in states if condition(state))


async def test_a_friend_is_invited_told_and_asked_before_any_chip_is_held(room):
    ann, bob = await room.guests(2)
    assert await reason_of(ann.party.invite(bob.player_id)) == "NOT_FRIENDS"
    assert await reason_of(ann.party.invite(ann.player_id)) == "NOT_FRIENDS"
    assert await reason_of(ann.party.join("\0")) == "INVALID_ARGUMENT"
    await befriend(ann, bob)
    async with aclosing(bob.party.follow()) as states:
        assert not (await anext(states)).invitations
        party = await ann.party.invite(bob.player_id)
        assert await ann.party.invite(bob.player_id) == party
        [invitation] = (await first_state(states, lambda state: state.invitations)).invitations
        [message] = await invitations_in_inbox(bob)
        assert message.sender.player_id == invitation.leader.player_id == ann.player_id
        await bob.party.join(message.party_invitation.party_id)
        assert await invitations_in_inbox(bob) == []

        ticket = await ann.matchmaking.create_ticket("big_two", party_id=party.id)
        asked = (await first_state(states, lambda state: state.party.HasField("search"))).party
    assert (asked.search.game, asked.search.stake_cents) == ("big_two", ticket.stake_cents)
    assert [member.ready for member in asked.members] == [True, False]
    assert (await ann.party.get()).ticket.id == ticket.id
    assert (await bob.export())["parties"]["party"]["id"] == party.id
    assert (await bob.matchmaking.tickets(), await room.held_at(bob)) == ([], [])
    await bob.party.leave(party.id)
    assert (await ann.matchmaking.wait(ticket.id, timeout_s=30)).failure.reason == "PARTY_CHANGED"


async def test_a_party_plays_unranked_and_no_route_leads_an_unwilling_stranger_there(room, stack):
    ann, bob, willing, stranger = await room.guests(4)
    party_id = await party_of(ann, bob)
    handles = await asyncio.gather(
        *(each.matchmaking.find_table("big_two", party_id=party_id) for each in (ann, bob))
    )
    shown = await ann.stubs.lobby.GetTable(GetTableRequest(table_id=handles[0].id))
    table = shown.table
    assert (people(table), bot_count(table)) == (ids_of(ann, bob), 2)
    assert (table.config.kind, shown.invitation_code) == (TABLE_KIND_PARTY, "")
    assert not table.HasField("ownership")  # or the party could pick its opponents

    await asyncio.gather(*(each.play_hand(choose) for each in handles))
    settled = await eventually(lambda: hands_settled_at(stack, table.id))
    assert not any(hand.ranked for hand in settled)

    assert [each async for each in stranger.lobby.tables()] == []
    assert await reason_of(stranger.lobby.join(table.id)) == "TABLE_NOT_FOUND"
    assert await reason_of(stranger.lobby.table(table.id)) == "TABLE_NOT_FOUND"
    assert await reason_of(stranger.lobby.create_table("big_two", kind="party")) == (
        "INVALID_ARGUMENT"
    )
    await befriend(ann, stranger)
    invite = ann.lobby.invite_friend(table.id, stranger.player_id)
    assert await reason_of(invite) == "PERMISSION_DENIED"
    host = TableHostServiceStub(stack.channel("table-big_two"))
    entrant = Entrant(player_id=stranger.player_id)
    sit = SitRequest(table_id=table.id, entrant=entrant, replace_bot=True, from_queue=True)
    assert await reason_of(host.Sit(sit)) == "TABLE_NOT_FOUND"

    elsewhere = await stranger.lobby.table((await stranger.matchmaking.find_table("big_two")).id)
    assert (elsewhere.config.kind, people(elsewhere)) == (TABLE_KIND_MATCHED, ids_of(stranger))
    for _ in range(2):  # the second ticket finds the chair that they have
        tickets = await queue([willing], stake_cents=0, accept_parties=True)
        assert (await outcomes([willing], tickets))[0].table_id == table.id
    assert (await ann.matchmaking.find_table("big_two")).id == elsewhere.id


async def hands_settled_at(stack, table_id):
    feed, after, hands = FeedServiceStub(stack.channel("ledger")), 0, []
    while (page := (await feed.ReadFeed(ReadFeedRequest(after=after))).page).through > after:
        hands += (LedgerEvent.FromString(entry).hand for entry in page.entries)
        after = page.through
    return [hand for hand in hands if hand.table_id == table_id]


async def test_a_party_and_its_search_survive_a_killed_matchmaker(room, stack):
    ann, bob, *strangers = everyone = await room.guests(4)
    party_id = await party_of(ann, bob)
    await queue([ann], party_id=party_id)
    await stack.restart("matchmaking")
    assert [member.ready for member in (await bob.party.get()).party.members] == [True, False]
    await queue([bob], party_id=party_id)
    tickets = [(await each.party.get()).ticket for each in (ann, bob)]
    tickets += await queue(strangers, accept_parties=True)
    table = await seated_once_together(room, everyone, tickets)
    assert table.config.kind == TABLE_KIND_PARTY


async def test_a_block_voids_an_invitation_and_a_ban_or_deletion_ends_a_membership(room, stack):
    ann, bob, banned, deleted, blocker = await room.guests(5)
    party_id = await party_of(ann, banned, deleted, bob)
    await befriend(ann, blocker)
    await ann.party.invite(blocker.player_id)
    await blocker.players.block(ann.player_id)
    assert not (await blocker.party.get()).invitations
    assert await reason_of(blocker.party.join(party_id)) == "PARTY_NOT_FOUND"

    operator = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
    await operator.BanPlayer(BanPlayerRequest(player_id=banned.player_id, reason="Cheating"))
    await operator.BanPlayer(
        BanPlayerRequest(player_id=bob.player_id, reason="-", boards_only=True)
    )
    await deleted.account.delete()
    for gone in (banned, deleted):
        await room.hang_up(gone)
    members = (await bob.party.get()).party.members
    assert [member.player.player_id for member in members] == [ann.player_id, bob.player_id]


async def test_the_deleted_and_banned_leave_a_party_that_nobody_reads(room, stack):
    ann, banned, deleted, missed = await room.guests(4)
    party_id = await party_of(ann, banned, deleted, missed)
    operator = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
    exported = await operator.ExportPlayer(ExportPlayerRequest(player_id=ann.player_id))
    assert exported.data.parties.party.id == party_id

    async def delete_unheard():
        down = ("matchmaking", "tournament")
        await asyncio.gather(*map(stack.kill, down))
        await missed.account.delete()
        assert (await ann.export())["unavailable"] == ["parties", "tournaments"]
        await asyncio.gather(*map(stack.start, down))

    def ban():
        return operator.BanPlayer(BanPlayerRequest(player_id=banned.player_id, reason="Cheating"))

    for gone, go in ((banned, ban), (deleted, deleted.account.delete), (missed, delete_unheard)):
        ticket = await ann.matchmaking.create_ticket("big_two", party_id=party_id)
        await go()
        await room.hang_up(gone)
        ended = await ann.matchmaking.wait(ticket.id, timeout_s=30)
        assert ended.failure.reason == "PARTY_CHANGED"


async def test_invitations_are_limited(room):
    ann, bob = await room.guests(2)
    await befriend(ann, bob)
    reasons = [await reason_of(ann.party.invite(bob.player_id)) for _ in range(7)]
    assert reasons == [""] * 6 + ["TOO_MANY_PARTY_INVITATIONS"]
