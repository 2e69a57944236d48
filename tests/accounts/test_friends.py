"""Friendships and requests, against a real process on each database."""

import asyncio
import re
from functools import partial

from cardroom_accounts.domain.friends import REQUEST_LASTS_MS, Request, new_code
from cardroom_accounts.domain.ids import random_id
from cardroom_accounts.restore.carry_forward import carry_forward, read_snapshot
from cardroom_accounts.store import blocks, inbox, players
from cardroom_accounts.store.friends import friendships, preferences, relations, requests
from cardroom_accounts.store.friends.preferences import Preferences
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.schema import friend_requests
from cardroom_accounts.store.schema import players as player_rows
from cardroom_accounts.store.transactions import Change
from cardroom_runtime.clock import DAY_MS, now_ms
from tests.accounts.phones import Phone, new_key, refused

NOTHING = ([], [], [])


async def guests(room, count):
    return await asyncio.gather(*(room.guest() for _ in range(count)))


async def act(name, phone, other):
    return await phone.call(name, player_id=other.player_id)


ask = partial(act, "SendFriendRequest")
accept = partial(act, "AcceptFriendRequest")
decline = partial(act, "DeclineFriendRequest")
cancel = partial(act, "CancelFriendRequest")
remove = partial(act, "RemoveFriend")
block = partial(act, "BlockPlayer")


async def befriend(phone, other):
    await ask(phone, other)
    await accept(other, phone)


def ids(*phones):
    return [phone.player_id for phone in phones]


async def lists(phone):
    """Friends, received requests and sent requests."""
    found = await phone.call("ListFriends")
    parts = (found.friends, found.received_requests, found.sent_requests)
    return tuple([each.player.player_id for each in part] for part in parts)


async def mail(phone):
    messages = await phone.room.transact(lambda sql: inbox.of_player(sql, phone.player_id))
    return [(each.WhichOneof("kind"), each.sender.player_id) for each in messages]


async def with_strangers(room, count, work):
    """Does `work(change, ids)` straight in the database, with new players."""

    def run(sql):
        change = Change(sql, now_ms())
        added = [Player(random_id(), change.now_ms, "Stranger") for _ in range(count)]
        players.add(change, added)
        work(change, ids(*added))
        return added

    return await room.transact(run)


async def age_requests(phone, by_ms):
    column = friend_requests.c
    older = friend_requests.update().values(sent_at_ms=column.sent_at_ms - by_ms)
    await phone.room.transact(
        lambda sql: sql.execute(older.where(column.sender_id == phone.player_id)).close()
    )


async def test_a_request_by_code_is_accepted_and_the_friendship_removed(room):
    ann, bob = await guests(room, 2)
    code = (await bob.call("GetFriendCode")).code
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", code)
    typed = code.lower().replace("-", " ")
    assert (await ann.call("LookUpFriendCode", code=typed)).player == bob.session.profile

    for _ in range(2):
        sent = await ann.call("SendFriendRequest", code=typed)
    assert (sent.player, sent.friends) == (bob.session.profile, False)
    assert [await lists(ann), await lists(bob)] == [([], [], ids(bob)), ([], ids(ann), [])]
    assert await mail(bob) == [("friend_request_received", ann.player_id)]
    with refused("NO_FRIEND_REQUEST"):
        await accept(ann, bob)

    for _ in range(2):
        await accept(bob, ann)
    assert [await lists(ann), await lists(bob)] == [(ids(bob), [], []), (ids(ann), [], [])]
    assert [await mail(ann), await mail(bob)] == [[("friend_request_accepted", bob.player_id)], []]
    assert (await ask(ann, bob)).friends

    for _ in range(2):
        await remove(bob, ann)
    assert [await lists(ann), await lists(bob), await mail(ann)] == [NOTHING, NOTHING, []]


async def test_crossed_requests_make_one_friendship(room):
    ann, bob = await guests(room, 2)
    answers = await asyncio.gather(ask(ann, bob), ask(bob, ann))
    assert sorted(answer.friends for answer in answers) == [False, True]
    assert [await lists(ann), await lists(bob)] == [(ids(bob), [], []), (ids(ann), [], [])]


async def test_a_code_lasts_until_it_is_replaced(room):
    ann, bob = await guests(room, 2)
    (old,) = {a.code for a in await asyncio.gather(*(ann.call("GetFriendCode") for _ in "123"))}
    with refused("OWN_FRIEND_CODE"):
        await ann.call("SendFriendRequest", code=old)
    (new,) = {(await ann.call("ReplaceFriendCode", code=old)).code for _ in range(2)}
    assert old != new == (await ann.call("GetFriendCode")).code
    for code in (old, "", "nonsense"):
        with refused("UNKNOWN_FRIEND_CODE"):
            await bob.call("SendFriendRequest", code=code)
    await bob.call("SendFriendRequest", code=new)


async def test_nobody_befriends_themselves_a_bot_or_another_realm(room):
    ann, key = await room.guest(), new_key()
    made = await room.call("CreateGuest", device_key=key, load_test=True)
    with refused("INVALID_ARGUMENT"):
        await ask(ann, ann)
    for other_id in ("bot-1", random_id(), Phone(room, key, made.session).player_id):
        with refused("NOT_FOUND"):
            await ann.call("SendFriendRequest", player_id=other_id)


async def test_cancelling_and_asking_again_neither_rings_twice_nor_undoes_a_decline(room):
    ann, bob = await guests(room, 2)
    await ask(ann, bob)
    await cancel(ann, bob)
    assert [await lists(ann), await lists(bob), await mail(bob)] == [NOTHING, NOTHING, []]
    with refused("NO_FRIEND_REQUEST"):
        await accept(bob, ann)
    await ask(ann, bob)
    assert [await lists(bob), await mail(bob)] == [([], ids(ann), []), []]

    await decline(bob, ann)
    await cancel(ann, bob)
    await age_requests(ann, 2 * DAY_MS)
    await ask(ann, bob)
    assert [await lists(bob), await mail(bob)] == [NOTHING, []]
    assert await lists(ann) == ([], [], ids(bob))
    assert (await ask(bob, ann)).friends  # whoever declined may change their mind


async def test_a_request_expires(room):
    ann, bob = await guests(room, 2)
    await ask(ann, bob)
    await age_requests(ann, REQUEST_LASTS_MS)
    assert [await lists(ann), await lists(bob)] == [NOTHING, NOTHING]
    assert not (await ask(bob, ann)).friends
    await room.transact(lambda sql: requests.forget_old(Change(sql, now_ms())))
    rows = await room.transact(lambda sql: sql.execute(friend_requests.select()).all())
    assert {row.sender_id for row in rows} & {*ids(ann, bob)} == {bob.player_id}


async def test_a_blocked_player_gets_the_answers_of_one_who_was_only_removed(room):
    ann, blocked, removed = await guests(room, 3)
    code = (await ann.call("GetFriendCode")).code
    for phone in (blocked, removed):
        await befriend(phone, ann)
    await block(ann, blocked)
    await remove(ann, removed)

    async def all_that_is_seen_by(phone):
        seen = [await lists(phone), await mail(phone)]
        await ann.call("UpdateFriendSettings", requests_off=True)
        with refused("FRIEND_REQUESTS_OFF"):
            await ask(phone, ann)
        await ann.call("UpdateFriendSettings", requests_off=False)
        seen.append(await phone.call("LookUpFriendCode", code=code))
        for step in (ask, ask, cancel, ask):
            seen += [await step(phone, ann), await lists(phone)]
        export = (await phone.call("ExportAccount")).data.friends
        return [*seen, [each.player for each in export.sent_requests]]

    assert await all_that_is_seen_by(blocked) == await all_that_is_seen_by(removed)
    assert await lists(ann) == ([], ids(removed), [])
    assert blocked.player_id not in dict(map(reversed, await mail(ann)))
    with refused("BLOCKED_BY_YOU"):
        await ask(ann, blocked)
    with refused("NO_FRIEND_REQUEST"):
        await accept(ann, blocked)

    await act("UnblockPlayer", ann, blocked)
    assert await lists(ann) == ([], ids(removed), [])
    await ask(blocked, ann)
    assert ("friend_request_received", blocked.player_id) in await mail(ann)


async def test_nothing_that_a_blocked_player_does_is_pushed_to_the_blocker(room):
    ann, pest = await guests(room, 2)
    await block(ann, pest)
    limits = (await pest.call("ListFriends")).limits

    def pester(sql):
        change = Change(sql, now_ms())
        for _ in range(2):
            relations.send_request(change, *ids(pest, ann), limits)
            relations.cancel(change, *ids(pest, ann))
        return {player_id for player_ids, _frame in change.news for player_id in player_ids}

    assert await room.transact(pester) == {pest.player_id}


async def test_a_block_takes_waiting_requests_away(room):
    ann, asker, asked = await guests(room, 3)
    await ask(asker, ann)
    await ask(ann, asked)
    for other in (asker, asked):
        await block(ann, other)
    assert [await lists(ann), await mail(ann), await lists(asked)] == [NOTHING, [], NOTHING]
    assert await lists(asker) == ([], [], ids(ann))
    assert not (await ask(asked, ann)).friends


async def test_a_player_who_takes_no_requests_can_still_send_them(room):
    ann, bob = await guests(room, 2)
    await ann.call("UpdateFriendSettings", requests_off=True)
    settings = (await ann.call("UpdateFriendSettings", appear_offline=True)).settings
    assert (settings.requests_off, settings.appear_offline) == (True, True)
    await ask(ann, bob)
    assert (await ask(bob, ann)).friends


async def test_each_limit_is_refused_by_name(room):
    full, asker, popular, busy, hasty, ann = await guests(room, 6)
    limits = (await ann.call("ListFriends")).limits
    await ask(asker, full)
    await ask(full, ann)

    def fill(change, others):
        def save(*fields, **flags):
            requests.save(change, Request(*fields, **flags))

        friendships.add_all(change, [(full.player_id, id_) for id_ in others[: limits.friends]])
        for id_ in others[: limits.received_requests]:
            save(id_, popular.player_id, change.now_ms)
        for id_ in others[: limits.sent_requests]:
            save(busy.player_id, id_, change.now_ms - 2 * DAY_MS)
        for id_ in others[: limits.requests_per_day]:
            save(hasty.player_id, id_, change.now_ms - DAY_MS + 600_000, cancelled=True)

    strangers = await with_strangers(room, 100, fill)
    for reason, limit, attempt in (
        ("TOO_MANY_FRIENDS", 100, partial(ask, full, busy)),
        ("TOO_MANY_FRIENDS", 100, partial(accept, full, asker)),
        ("THEIR_FRIENDS_FULL", 100, partial(accept, ann, full)),
        ("THEIR_REQUESTS_FULL", 100, partial(ask, ann, popular)),
        ("TOO_MANY_FRIEND_REQUESTS", 50, partial(ask, busy, ann)),
        ("DAILY_FRIEND_REQUESTS", 30, partial(ask, hasty, ann)),
    ):
        with refused(reason, limit=limit) as caught:
            await attempt()
    assert 0 < int(caught.value.metadata["wait_ms"]) <= 600_000

    await remove(full, strangers[0])
    await accept(full, asker)
    await decline(popular, strangers[0])
    await ask(ann, popular)
    await cancel(busy, strangers[0])
    await ask(busy, ann)
    await age_requests(hasty, 600_000)
    await ask(hasty, ann)


async def test_a_ban_hides_a_player_as_a_deletion_would_until_it_ends(room):
    cheat, friend, asker, asked = await guests(room, 4)
    code = (await cheat.call("GetFriendCode")).code
    await befriend(cheat, friend)
    await ask(asker, cheat)
    await ask(cheat, asked)
    others = (friend, asker, asked)
    before = [await lists(each) for each in others]

    async def assert_gone():
        assert [await lists(each) for each in others] == [NOTHING] * 3
        assert await mail(asked) == []
        assert not (await room.call("CheckFriends", player_id=friend.player_id)).friend_ids
        with refused("NOT_FOUND"):
            await ask(friend, cheat)
        with refused("UNKNOWN_FRIEND_CODE"):
            await friend.call("LookUpFriendCode", code=code)
        with refused("NO_FRIEND_REQUEST"):
            await accept(asked, cheat)

    await room.call("BanPlayer", player_id=cheat.player_id, reason="Cheat", boards_only=True)
    assert [await lists(each) for each in others] == before
    await room.call("BanPlayer", player_id=cheat.player_id, reason="Cheat", seconds=3_600)
    await assert_gone()

    run_out = player_rows.update().where(player_rows.c.player_id == cheat.player_id)
    await room.transact(lambda sql: sql.execute(run_out.values(ban_ends_at_ms=1)).close())
    assert [await lists(each) for each in others] == before

    cheat = await cheat.sign_in()
    exported = (await cheat.call("ExportAccount")).data.friends
    parts = (exported.friends, exported.received_requests, exported.sent_requests)
    assert [part[0].player.player_id for part in parts] == ids(*others)
    assert exported.code == code
    await act("DeleteAccount", cheat, cheat)
    await assert_gone()
    assert code.encode() not in await room.stored()
    listed = await room.call("ListFriendIds", player_ids=ids(cheat, friend))
    assert [each.friend_ids for each in listed.players] == [[], []]
    rows = await room.transact(lambda sql: sql.execute(friend_requests.select()).all())
    assert not any(cheat.player_id in row for row in rows)


async def test_other_services_read_friends_in_batches_and_hear_of_each_change(room):
    ann, bob, cat = await guests(room, 3)
    await befriend(ann, bob)
    await befriend(cat, ann)
    await room.stack.restart("accounts")
    head = (await room.call("ListFriendIds")).feed_head
    await bob.call("UpdateFriendSettings", appear_offline=True)

    listed = await room.call("ListFriendIds", player_ids=[*ids(bob, ann), "\0"])
    assert [(p.player_id, set(p.friend_ids), p.appear_offline) for p in listed.players] == [
        (bob.player_id, {ann.player_id}, True),
        (ann.player_id, {*ids(bob, cat)}, False),
        ("\0", set(), False),
    ]
    assert listed.feed_head == head + 1
    checked = await room.call("CheckFriends", player_id=bob.player_id, other_ids=ids(cat, ann))
    assert checked.friend_ids == ids(ann)
    with refused("INVALID_ARGUMENT"):
        await room.call("ListFriendIds", player_ids=ids(ann) * 2_001)

    await block(ann, cat)
    changed = [event.friend_ids_changed for event in (await room.feed())[-3:]]
    assert (changed[0], set(changed[1:])) == (bob.player_id, {*ids(ann, cat)})


async def test_a_restore_keeps_out_those_who_were_shut_out_after_the_backup(room):
    ann, kept, removed, asker = await guests(room, 4)
    for other in (kept, removed):
        await befriend(ann, other)
    await ask(asker, ann)
    old_code = (await ann.call("GetFriendCode")).code

    def restore(sql):
        since_backup = sql.begin_nested()
        change = Change(sql, now_ms())
        relations.remove(change, *ids(ann, removed))
        blocks.add(change, *ids(ann, asker))
        preferences.save(change, Preferences(ann.player_id, new_code(), appear_offline=True))
        later = read_snapshot(sql)
        since_backup.rollback()
        carry_forward(sql, later, now_ms())

    await room.transact(restore)
    assert await lists(ann) == (ids(kept), [], [])
    assert (await ann.call("ListBlockedPlayers")).players == [asker.session.profile]
    assert (await ann.call("ListFriends")).settings.appear_offline
    with refused("UNKNOWN_FRIEND_CODE"):
        await removed.call("LookUpFriendCode", code=old_code)
