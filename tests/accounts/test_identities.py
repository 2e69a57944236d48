"""Accounts by identity: providers, the studio's own users, and support's calls."""

import asyncio

import pytest

from cardroom_accounts.restore.after_restore import after_restore
from cardroom_accounts.restore.carry_forward import carry_forward, read_snapshot
from cardroom_accounts.store import schema
from cardroom_accounts.store.sign_in import identities, provider_attempts, support_codes
from cardroom_accounts.store.transactions import Change
from cardroom_runtime.clock import DAY_MS, now_ms
from tests.accounts.issuer import CLIENT_SECRET, running_issuer
from tests.accounts.phones import GRANT_CENTS, Phone, Room, new_key, refused
from tests.harness import Stack

BACK = "https://cards.example.com/"


@pytest.fixture(scope="module")
def issuers():
    with running_issuer() as acme, running_issuer() as beta:
        yield {"acme": acme, "beta": beta}


@pytest.fixture(scope="module")
async def room(database, issuers, mail):
    settings = {
        **mail.settings,
        "identity_providers": {
            "acme": issuers["acme"].settings(),
            "beta": issuers["beta"].settings(name="Beta", algorithms=["ES256"], client_id=None),
        },
        "identity_client_secrets": {"acme": CLIENT_SECRET},
    }
    async with Stack(["accounts", "ledger"], database=database, settings=settings) as stack:
        yield Members(stack, mail, issuers)


class Members(Room):
    def __init__(self, stack, mail, issuers):
        super().__init__(stack, mail)
        self.issuers = issuers

    async def proof(self, sub, provider="acme", **claims):
        """As an app gets one, from the provider's own SDK."""
        attempt = (await self.call("StartProviderAttempt", provider=provider)).attempt
        token = self.issuers[provider].token(attempt.nonce, sub, aud="the-ios-app", **claims)
        return {"provider": provider, "attempt_secret": attempt.secret, "id_token": token}

    async def browser_proof(self, sub):
        started = await self.call("StartProviderAttempt", provider="acme", redirect_uri=BACK)
        return {
            "provider": "acme",
            "attempt_secret": started.attempt.secret,
            "authorization_code": self.issuers["acme"].code_for(
                started.attempt.authorization_url, sub
            ),
            "redirect_uri": BACK,
        }

    async def enter(self, method, **fields):
        key = fields.setdefault("device_key", new_key())
        reply = await self.call(method, **fields)
        phone = Phone(self, key, reply.session)
        phone.reply = reply
        return phone

    async def member(self, sub, provider="acme", **fields):
        proof = await self.proof(sub, provider)
        return await self.enter("SignInWithProvider", proof=proof, **fields)

    async def link(self, phone, sub, provider="acme", **fields):
        proof = await self.proof(sub, provider)
        return (await phone.call("LinkProvider", proof=proof, **fields)).account

    async def support_code(self, phone, **fields):
        fields = {"player_id": phone.player_id, "idempotency_key": new_key(), **fields}
        return (await self.call("IssueRecoveryCode", **fields)).recovery_code


def linked(account):
    return [(each.provider, each.subject) for each in account.identities]


async def test_the_options_list_the_providers_in_order(room):
    options = await room.call("GetSignInOptions")
    shown = [(each.provider, each.display_name, each.in_browser) for each in options.providers]
    assert shown == [("acme", "Acme", True), ("beta", "Beta", False)]


async def test_the_first_sign_in_makes_an_account_and_the_next_finds_it(room):
    sub = new_key()
    first = await room.member(sub, display_name="Ada")
    second = await room.member(sub, display_name="Admin")
    assert (first.reply.created, second.reply.created) == (True, False)
    assert (second.player_id, second.session.profile.display_name) == (first.player_id, "Ada")
    assert await (await second.sign_in()).cents() == GRANT_CENTS
    account = await first.account()
    assert (linked(account), account.guest) == ([("acme", sub)], False)


async def test_an_account_is_keyed_on_issuer_and_subject_and_never_on_email(room):
    guest, sub = await room.guest(), new_key()
    claims = {"email": await guest.link(), "email_verified": True}
    proofs = [
        await room.proof(sub, **claims),
        await room.proof(sub.upper() + "x", **claims),
        await room.proof(sub, "beta", **claims),
    ]
    ids = {(await room.enter("SignInWithProvider", proof=each)).player_id for each in proofs}
    assert len(ids | {guest.player_id}) == 4


async def test_a_proof_signs_in_one_device_however_often_it_is_sent(room):
    for proof in (await room.proof(new_key()), await room.browser_proof(new_key())):
        first = await room.enter("SignInWithProvider", proof=proof)
        again = await room.enter("SignInWithProvider", proof=proof, device_key=first.key)
        assert (again.session_id, again.reply.created) == (first.session_id, True)
        with refused("ATTEMPT_EXPIRED"):
            await room.enter("SignInWithProvider", proof=proof)
        with refused("ATTEMPT_EXPIRED"):
            await (await room.guest()).call("LinkProvider", proof=proof)
        await first.call("Disconnect")
        with refused("SESSION_REVOKED"):
            await room.enter("SignInWithProvider", proof=proof, device_key=first.key)


async def test_of_devices_that_race_with_one_proof_one_gets_in(room):
    proof = await room.proof(new_key())
    tries = (room.enter("SignInWithProvider", proof=proof) for _ in range(6))
    outcomes = await asyncio.gather(*tries, return_exceptions=True)
    reasons = sorted(getattr(each, "reason", "OK") for each in outcomes)
    assert reasons == [*["ATTEMPT_EXPIRED"] * 5, "OK"]


async def test_a_stolen_token_is_useless_without_its_attempt(room):
    stolen, own = await room.proof(new_key()), await room.proof(new_key())
    with refused("BAD_ID_TOKEN", cause="nonce"):
        await room.enter("SignInWithProvider", proof=own | {"id_token": stolen["id_token"]})
    with refused("ATTEMPT_EXPIRED"):
        await room.enter("SignInWithProvider", proof=stolen | {"attempt_secret": ""})
    assert (await room.enter("SignInWithProvider", proof=stolen)).reply.created


async def test_bad_requests_are_refused_by_name(room):
    with refused("UNKNOWN_PROVIDER"):
        await room.call("StartProviderAttempt", provider="gamma")
    for provider, uri in (
        ("beta", BACK),
        ("acme", "/back"),
        ("acme", BACK + "#x"),
        ("acme", BACK * 99),
    ):
        with refused("INVALID_ARGUMENT", field="redirect_uri"):
            await room.call("StartProviderAttempt", provider=provider, redirect_uri=uri)
    proof = await room.proof(new_key())
    for token in ("", "x" * 8_193):
        with refused("INVALID_ARGUMENT", field="proof.id_token"):
            await room.enter("SignInWithProvider", proof=proof | {"id_token": token})
    with refused("INVALID_ARGUMENT", field="display_name"):
        await room.enter("SignInWithProvider", proof=proof, display_name="Admin")
    with refused("DEVICE_KEY_IN_USE"):
        await room.enter("SignInWithProvider", proof=proof, device_key=(await room.guest()).key)
    assert (await room.enter("SignInWithProvider", proof=proof)).reply.created


async def test_linking_keeps_a_guests_chips(room):
    guest, sub = await room.guest(), new_key()
    await guest.play_hands(2)
    assert (await guest.account()).guest
    assert not (await room.link(guest, sub)).guest
    other_phone = await room.member(sub)
    assert other_phone.player_id == guest.player_id
    assert await other_phone.cents() == GRANT_CENTS + 200


async def test_a_linked_identity_is_refused_and_its_proof_can_still_sign_in(room):
    sub = new_key()
    owner, guest, proof = await room.member(sub), await room.guest(), await room.browser_proof(sub)
    await guest.play_hands(1)
    with refused("IDENTITY_IN_USE"):
        await guest.call("LinkProvider", proof=proof, replace=True)
    moved = await room.enter("SignInWithProvider", proof=proof, previous_device_key=guest.key)
    assert (moved.player_id, await moved.cents()) == (owner.player_id, GRANT_CENTS)
    guest_again = await room.recover(moved.reply.previous_guest.recovery_code)
    assert (guest_again.player_id, await guest_again.cents()) == (
        guest.player_id,
        GRANT_CENTS + 100,
    )

    back = await room.member(new_key(), previous_device_key=moved.key)
    assert not back.reply.HasField("previous_guest")


async def test_a_second_identity_at_a_provider_needs_replace(room):
    first, second = new_key(), new_key()
    phone = await room.member(first)
    assert linked(await room.link(phone, first)) == [("acme", first)]
    with refused("PROVIDER_ALREADY_LINKED"):
        await room.link(phone, second)
    assert linked(await room.link(phone, second, replace=True)) == [("acme", second)]
    assert (await room.member(first)).reply.created


async def test_the_last_way_in_cannot_be_unlinked(room):
    phone, sub = await room.member(new_key()), new_key()
    await phone.call("CreateRecoveryCode", idempotency_key=new_key(), needs_confirmation=True)
    with refused("LAST_WAY_IN"):
        await phone.call("UnlinkProvider", provider="acme")
    proof = await room.proof(sub, "beta")
    await phone.call("LinkProvider", proof=proof)
    for _ in range(2):
        assert linked((await phone.call("UnlinkProvider", provider="acme")).account) == [
            ("beta", sub)
        ]
    with refused("LAST_WAY_IN"):
        await phone.call("UnlinkProvider", provider="beta")
    await phone.recovery_code()
    assert (await phone.call("UnlinkProvider", provider="beta")).account.guest
    assert (await phone.call("LinkProvider", proof=proof)).account.guest  # a late repeat


async def test_an_identity_at_a_removed_provider_is_no_way_in(room):
    phone, sub = await room.member(new_key()), new_key()
    await room.link(phone, sub, "beta")
    table = schema.identities
    retire = table.update().where(table.c.subject == sub).values(issuer="https://gone.example.com")
    await room.transact(lambda sql: sql.execute(retire))
    with refused("LAST_WAY_IN"):
        await phone.call("UnlinkProvider", provider="acme")
    await phone.call("UnlinkProvider", provider="beta")


async def test_signing_out_everywhere_unlinks_what_a_thief_linked(room):
    own, thiefs = new_key(), new_key()
    phone = await room.member(own)
    await room.link(phone, thiefs, "beta")
    for kept in ({"keep_providers": ["gamma"]}, {"keep_this_device": True}):
        with refused("RECOVERY_CODE_REQUIRED"):
            await phone.call("SignOutEverywhere", **kept)
    await phone.call("SignOutEverywhere", keep_providers=["acme"])
    assert (await room.member(own)).player_id == phone.player_id
    assert (await room.member(thiefs, "beta")).player_id != phone.player_id


async def test_a_ban_holds_at_every_door_and_through_a_deletion(room):
    sub, user_id = new_key(), new_key()
    phone = await room.enter("OpenSession", user_id=user_id)
    await room.link(phone, sub)
    code = await room.support_code(phone)
    await room.call("BanPlayer", player_id=phone.player_id, reason="Collusion")
    with refused("BANNED"):
        await room.recover(code)
    for _ in ("before its deletion", "and after"):
        with refused("BANNED", ban_reason="Collusion"):
            await room.member(sub)
        with refused("BANNED"):
            await room.enter("OpenSession", user_id=user_id)
        with refused("IDENTITY_IN_USE"):
            await room.link(await room.guest(), sub)
        await room.call("DeletePlayer", player_id=phone.player_id)
        await room.transact(lambda sql: identities.forget_old(Change(sql, now_ms())))
    await room.call("UnbanPlayer", player_id=phone.player_id)
    assert (await room.member(sub)).reply.created
    await room.transact(lambda sql: identities.forget_old(Change(sql, now_ms())))
    assert (
        await room.transact(lambda sql: sql.execute(schema.barred_identities.select()).all()) == []
    )


async def test_the_studio_opens_sessions_for_its_own_user_id(room):
    user_id = f"user {new_key()}"
    first = await room.enter("OpenSession", user_id=user_id, display_name="Ada")
    repeat = await room.enter("OpenSession", user_id=user_id, device_key=first.key)
    second = await room.enter("OpenSession", user_id=user_id)
    assert [each.reply.created for each in (first, repeat, second)] == [True, True, False]
    assert (repeat.session_id, second.player_id) == (first.session_id, first.player_id)
    assert await (await second.sign_in()).cents() == GRANT_CENTS
    await first.call("SignOutEverywhere")
    [found] = (await room.call("FindPlayers", query=user_id)).players
    assert (found.account.studio_user_id, found.account.guest) == (user_id, False)
    assert (found.account.profile.display_name, linked(found.account)) == ("Ada", [])
    for bad in ("", "x" * 256, "a\nb"):
        with refused("INVALID_ARGUMENT", field="user_id"):
            await room.enter("OpenSession", user_id=bad)
    recorded = str(await room.call("ListActions"))
    assert user_id in recorded
    assert first.key not in recorded


async def test_the_studio_can_give_a_guest_its_user_id(room):
    guest, other, user_id = await room.guest(), await room.guest(), new_key()
    with refused("DEVICE_KEY_IN_USE"):
        await room.enter("OpenSession", user_id=user_id, device_key=guest.key)
    await room.enter("OpenSession", user_id=user_id, device_key=guest.key, link=True)
    assert (await room.enter("OpenSession", user_id=user_id)).player_id == guest.player_id
    with refused("IDENTITY_IN_USE"):
        await room.enter("OpenSession", user_id=user_id, device_key=other.key, link=True)
    with refused("PROVIDER_ALREADY_LINKED"):
        await room.enter("OpenSession", user_id=new_key(), device_key=guest.key, link=True)


async def test_supports_code_works_once_and_a_repeat_changes_nothing(room):
    lost = await room.guest()
    own_code, request = (
        await lost.recovery_code(),
        {"idempotency_key": new_key(), "sign_out_devices": True},
    )
    code = await room.support_code(lost, **request)
    assert not await lost.is_signed_in()
    with refused("WRONG_CODE"):
        await room.recover(own_code)
    new_phone = await room.recover(code.lower())
    assert (await room.recover(code, device_key=new_phone.key)).player_id == lost.player_id
    assert await room.support_code(lost, **request) == code
    assert await new_phone.is_signed_in()
    with refused("CODE_EXPIRED"):
        await room.recover(code)
    assert not (await new_phone.account()).has_recovery_code
    assert code.encode() not in await room.stored()


async def test_supports_code_can_be_replaced_cancelled_or_outlived(room):
    phone = await room.guest()
    replaced, cancelled = await room.support_code(phone), await room.support_code(phone)
    with refused("WRONG_CODE"):
        await room.recover(replaced)
    await phone.call("SignOutOtherDevices", cancel_recovery_codes=True)
    with refused("WRONG_CODE"):
        await room.recover(cancelled)
    old = await room.support_code(phone)
    a_day_on = {"expires_at_ms": schema.support_codes.c.expires_at_ms - DAY_MS}
    await room.transact(lambda sql: sql.execute(schema.support_codes.update().values(a_day_on)))
    with refused("CODE_EXPIRED"):
        await room.recover(old)
    await room.transact(lambda sql: support_codes.forget_old(Change(sql, now_ms() + 8 * DAY_MS)))
    with refused("WRONG_CODE"):
        await room.recover(old)
    assert await phone.is_signed_in()


async def test_support_exports_what_the_player_would_and_deletes_it(room):
    sub = new_key()
    phone = await room.member(sub)
    await phone.play_hands(2)
    await phone.wait_for_score()
    own = await phone.call("ExportAccount")
    own.data.devices[0].current = False
    first = await room.call("ExportPlayer", player_id=phone.player_id, page_size=2)
    rest = await room.call(
        "ExportPlayer", player_id=phone.player_id, page_token=first.next_page_token
    )
    assert (first.data, [*first.statement, *rest.statement]) == (own.data, list(own.statement))
    assert linked(first.data.account) == [("acme", sub)]
    assert not rest.HasField("data")

    await room.support_code(phone)
    for _ in range(2):
        assert (
            await room.call("DeletePlayer", player_id=phone.player_id)
        ).player.account.profile.deleted
    assert await phone.end_cause() == "account_deleted"
    for method in ("ExportPlayer", "IssueRecoveryCode"):
        key = {"idempotency_key": new_key()} if method == "IssueRecoveryCode" else {}
        with refused("NOT_FOUND"):
            await room.call(method, player_id=phone.player_id, **key)
    commands = [
        each.command for each in (await room.call("ListActions", subject=phone.player_id)).actions
    ]
    assert {"ExportPlayer", "IssueRecoveryCode", "DeletePlayer"} == set(commands)

    def sweep_an_hour_on(sql):
        sql.execute(
            schema.token_clock.update().values(time_ms=schema.token_clock.c.time_ms + 3_600_000)
        )
        provider_attempts.forget_old(Change(sql, now_ms()))
        sql.execute(
            schema.token_clock.update().values(time_ms=schema.token_clock.c.time_ms - 3_600_000)
        )

    await room.transact(sweep_an_hour_on)
    assert sub.encode() not in await room.stored()
    assert (await room.member(sub)).reply.created


async def test_a_restore_revives_no_proof_no_code_and_no_unlinked_identity(room):
    withdrawn, added = new_key(), new_key()
    phone = await room.member(withdrawn)
    proof, code = await room.proof(withdrawn), await room.support_code(phone)
    table = schema.identities
    backup = await room.transact(lambda sql: sql.execute(table.select()).mappings().all())
    await room.link(phone, added, replace=True)

    def restore(sql):
        later = read_snapshot(sql)
        sql.execute(table.delete())
        sql.execute(table.insert(), backup)
        after_restore(sql)
        return carry_forward(sql, later, now_ms())

    assert (await room.transact(restore)).changed_ways_in == [phone.player_id]
    with refused("ATTEMPT_EXPIRED"):
        await room.enter("SignInWithProvider", proof=proof)
    with refused("CODE_EXPIRED"):
        await room.recover(code)
    assert (await room.member(added)).player_id == phone.player_id
    assert (await room.member(withdrawn)).player_id != phone.player_id


async def test_a_restore_bars_what_a_deleted_cheat_linked_after_the_backup(room):
    phone, sub = await room.guest(), new_key()
    players = schema.players
    theirs = players.c.player_id == phone.player_id
    backup = await room.transact(
        lambda sql: dict(sql.execute(players.select().where(theirs)).mappings().one())
    )
    await room.link(phone, sub)
    await room.call("BanPlayer", player_id=phone.player_id, reason="Collusion")
    await room.call("DeletePlayer", player_id=phone.player_id)

    def restore(sql):
        later = read_snapshot(sql)
        sql.execute(players.update().where(theirs).values(backup))
        sql.execute(schema.barred_identities.delete())
        return carry_forward(sql, later, now_ms())

    assert (await room.transact(restore)).deleted == [phone.player_id]
    with refused("BANNED"):
        await room.member(sub)
