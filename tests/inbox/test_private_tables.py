"""Inviting friends, and a private table's owner, through the lobby and the play stream."""

import asyncio

from cardroom_proto.v1.history_pb2 import ListChatRequest
from cardroom_proto.v1.lobby_pb2 import InviteFriendRequest
from cardroom_proto.v1.play_pb2 import Command
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PRACTICE
from tests.accounts.phones import refused
from tests.inbox.conftest import INVITATIONS_A_MINUTE, PRACTICE_TABLES
from tests.lobby.room import GRANT_CENTS, reason_of


async def befriend(one, *others):
    for other in others:
        await one.friends.request(other.player_id)
        await other.friends.accept(one.player_id)


async def invitations_of(client):
    return [each async for each in client.inbox.messages() if each.HasField("table_invitation")]


async def let_in(table, *clients):
    for client in clients:
        await client.lobby.accept_invitation(table.invitation_code)


async def end_of(watch):
    return await reason_of(watch.wait_until(lambda _: False, timeout_s=30))


async def ways_in(client, table_id):
    """The reasons for which each is refused."""
    return {
        await reason_of(client.lobby.table(table_id)),
        await reason_of(client.lobby.join(table_id)),
        await reason_of(client.watch(table_id)),
        await reason_of(client.stubs.history.ListChat(ListChatRequest(table_id=table_id))),
    }


async def test_an_invitation_lets_a_friend_in_and_nobody_else(room):
    ann, bob, stranger = await room.guests(3)
    await befriend(ann, bob)
    first = await ann.lobby.create_table("osphe")
    table = await ann.lobby.create_table("osphe", kind="private")
    with refused("NOT_FRIENDS"):
        await ann.lobby.invite_friend(table.id, stranger.player_id)
    with refused("NOT_SEATED"):
        await bob.lobby.invite_friend(first.id, ann.player_id)
    with refused("TABLE_NOT_FOUND"):
        await bob.lobby.invite_friend(table.id, ann.player_id)
    assert await ways_in(stranger, table.id) == {"TABLE_NOT_FOUND"}

    await ann.lobby.invite_friend(first.id, bob.player_id)
    request = InviteFriendRequest(idempotency_key="k", table_id=table.id, player_id=bob.player_id)
    await ann.stubs.lobby.InviteFriend(request)
    [message] = await invitations_of(bob)
    assert (message.sender, message.table_invitation.config) == (ann.profile, table.config)
    await bob.inbox.mark_read(message.id)
    await ann.stubs.lobby.InviteFriend(request)
    assert await invitations_of(bob) == []
    assert (await bob.lobby.join(message.table_invitation.table_id)).has_chair

    with refused("OVERLOADED", setting="max_invitations_per_minute"):
        for _ in range(3 * INVITATIONS_A_MINUTE):
            await ann.stubs_once.lobby.InviteFriend(request)


async def test_a_removed_player_and_an_old_code_stay_out_even_after_crashes(room, stack):
    ann, bob, watcher, bobs_other_account = await room.guests(4)
    await befriend(ann, bob)
    bobs = await bob.lobby.create_table("osphe", kind="private", idempotency_key="k")
    table_id, first_code = bobs.id, bobs.invitation_code
    await let_in(bobs, ann, watcher)
    watching, anns = await watcher.watch(table_id), await ann.lobby.join(table_id)
    await anns.wait_until(lambda table: table.seat is not None, timeout_s=30)
    with refused("NOT_OWNER"):
        await anns.remove_player(bob.player_id)
    await bobs.hand_over(ann.player_id)
    await anns.remove_player(bob.player_id)
    second_code = anns.invitation_code
    assert second_code not in ("", first_code)
    assert await bob.lobby.invitation_code(table_id) == ""  # though he has a chair for this hand

    await asyncio.gather(*(each.play_hand(lambda _: "fold") for each in (anns, bobs)))
    assert await end_of(bobs) == "REMOVED_FROM_TABLE"
    await bob.wallet.wait_for_cash_out(table_id)
    await watching.refresh()
    await anns.replace_invitation_code()
    assert await end_of(watching) == "TABLE_NOT_FOUND"

    await asyncio.gather(stack.restart("table-osphe"), stack.restart("lobby"))
    assert await ways_in(bob, table_id) == {"REMOVED_FROM_TABLE"}
    assert await ways_in(watcher, table_id) == {"TABLE_NOT_FOUND"}
    for code in (first_code, second_code):
        with refused("TABLE_NOT_FOUND"):
            await bobs_other_account.lobby.accept_invitation(code)
    with refused("REMOVED_FROM_TABLE"):
        await let_in(anns, bob)
    with refused("REMOVED_FROM_TABLE"):
        await bob.lobby.create_table("osphe", kind="private", idempotency_key="k")
    with refused("REMOVED_FROM_TABLE", player_id=bob.player_id):
        await ann.lobby.invite_friend(table_id, bob.player_id)

    await let_in(anns, watcher)
    await anns.readmit_player(bob.player_id)
    assert (await bob.lobby.join(table_id)).has_chair


async def test_an_old_code_stops_working_before_the_lobby_has_heard_of_a_new_one(room):
    ann, bob = await room.guests(2)
    table = await ann.lobby.create_table("osphe", kind="private")
    replace = Command(table_id=table.id, replace_invitation_code={})
    assert not (await ann.stream.settle(replace)).HasField("refusal")
    with refused("TABLE_NOT_FOUND"):
        await let_in(table, bob)


async def test_a_lock_and_no_spectators(room):
    ann, bob, late = await room.guests(3)
    await befriend(ann, late)
    table = await ann.lobby.create_table("osphe", kind="private")
    await let_in(table, bob)
    watching = await bob.watch(table.id)
    await table.lock()
    assert await reason_of(let_in(table, late)) == "TABLE_LOCKED"
    assert await reason_of(ann.lobby.invite_friend(table.id, late.player_id)) == "TABLE_LOCKED"
    assert await reason_of(bob.lobby.join(table.id)) == "TABLE_LOCKED"

    await table.allow_spectators(False)
    assert await end_of(watching) == "SPECTATORS_OFF"
    assert await ways_in(bob, table.id) == {"", "TABLE_LOCKED", "SPECTATORS_OFF"}
    await table.lock(False)
    assert (await bob.lobby.join(table.id)).has_chair


async def test_a_table_for_no_chips_keeps_totals_and_moves_no_balance(room):
    ann, bob = await room.guests(2)
    with refused("INVALID_ARGUMENT", field="no_chips"):
        await ann.lobby.create_table("osphe", no_chips=True)
    terms = {"kind": "private", "no_chips": True}
    assert (await ann.lobby.preview("osphe", **terms)).stake.needed_cents == 0
    anns = await ann.lobby.create_table("osphe", **terms)
    await let_in(anns, bob)
    bobs = await bob.lobby.join(anns.id)
    assert (bobs.config.no_chips, bobs.config.hints) == (True, False)
    result, _ = await asyncio.gather(*(each.play_hand(lambda _: "fold") for each in (anns, bobs)))
    assert result.table_kind == TABLE_KIND_PRACTICE
    totals = await anns.wait_until(lambda table: table.info.totals, timeout_s=30)
    assert [(each.player, each.net_cents) for each in totals] == [
        (seat.player, seat.payout_cents) for seat in result.seats
    ]
    for client in (ann, bob):
        assert (await client.wallet.balance()).available_cents == GRANT_CENTS

    for _ in range(PRACTICE_TABLES - 1):
        await ann.lobby.create_table("osphe", kind="practice")
    with refused("LIMIT_REACHED", limit=PRACTICE_TABLES):
        await ann.lobby.create_table("osphe", **terms)
