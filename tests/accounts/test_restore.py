from cardroom_accounts.store.sign_in.sessions import MAX_DEVICES
from tests.accounts.phones import GRANT_CENTS, new_key, other_than, refused


async def test_a_recovery_code_can_be_asked_for_twice_and_used_twice(room):
    guest = await room.guest()
    first = await guest.call("CreateRecoveryCode", idempotency_key="once")
    assert await guest.call("CreateRecoveryCode", idempotency_key="once") == first
    assert (await guest.account()).has_recovery_code
    phone = await room.recover(first.recovery_code)
    assert (await room.recover(first.recovery_code, device_key=phone.key)).headers == phone.headers
    assert (await room.recover(first.recovery_code.lower())).player_id == guest.player_id
    assert await phone.cents() == GRANT_CENTS


async def test_the_five_newest_recovery_codes_work(room):
    guest = await room.guest()
    oldest, *newest = [await guest.recovery_code() for _ in range(6)]
    with refused("WRONG_CODE"):
        await room.recover(oldest)
    assert {(await room.recover(code)).player_id for code in newest} == {guest.player_id}


async def test_a_guest_already_on_the_phone_keeps_their_chips_behind_a_recovery_code(room):
    ann, guest = await room.guest("Ann"), await room.guest("Guest")
    await guest.play_hands(3)
    address = await ann.link()
    code = await room.restore_code(address)
    keys = {"device_key": new_key(), "previous_device_key": guest.key}
    with refused("WRONG_CODE"):
        await room.restore("RestoreByEmail", email=address, code=other_than(code), **keys)
    assert await guest.is_signed_in()

    phone = await room.restore("RestoreByEmail", email=address, code=code, **keys)
    repeat = await room.restore("RestoreByEmail", email=address, code=code, **keys)
    assert (phone.player_id, await phone.cents()) == (ann.player_id, GRANT_CENTS)
    assert phone.previous_guest == repeat.previous_guest
    assert phone.previous_guest.profile == guest.session.profile
    assert not await guest.is_signed_in()
    back = await room.recover(phone.previous_guest.recovery_code)
    assert (back.player_id, await back.cents()) == (guest.player_id, GRANT_CENTS + 300)


async def test_a_previous_account_that_has_a_way_back_is_only_signed_out(room):
    ann, linked = await room.guest(), await room.guest()
    await linked.link()
    code = await ann.recovery_code()
    for previous in (linked, ann, ann):
        assert (await room.recover(code, previous_device_key=previous.key)).previous_guest is None
        assert not await previous.is_signed_in()


async def test_a_restore_never_takes_over_a_guests_key(room):
    ann, guest = await room.guest(), await room.guest()
    address = await ann.link()
    code = await room.restore_code(address)
    with refused("DEVICE_KEY_IN_USE"):
        await room.restore("RestoreByEmail", email=address, code=code, device_key=guest.key)
    with refused("DEVICE_KEY_IN_USE"):
        await room.recover(await ann.recovery_code(), device_key=guest.key)
    assert (await room.guest(key=guest.key)).player_id == guest.player_id
    phone = await room.restore("RestoreByEmail", email=address, code=code)
    assert phone.player_id == ann.player_id


async def test_one_device_too_many_signs_out_the_oldest(room):
    oldest = await room.guest()
    code = await oldest.recovery_code()
    others = [await room.recover(code) for _ in range(MAX_DEVICES - 1)]
    assert await oldest.is_signed_in()
    await room.recover(code)
    assert not await oldest.is_signed_in()
    assert await others[0].is_signed_in()


async def test_no_key_or_recovery_code_is_stored_or_logged(room):
    guest = await room.guest()
    code = await guest.recovery_code()
    kept = await room.stored() + room.stack.log_text("accounts").encode()
    assert guest.player_id.encode() in kept
    for secret in (guest.key, code, code.replace("-", ""), guest.session.access_token):
        assert secret.encode() not in kept
