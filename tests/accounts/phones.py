"""Calls the accounts service as the gateway would, on behalf of a device."""

import secrets
from contextlib import contextmanager

import pytest
import sqlalchemy as sa
from google.protobuf.message_factory import GetMessageClass

from cardroom_proto.internal.v1 import accounts_pb2, feed_pb2, ledger_pb2
from cardroom_proto.internal.v1 import friends_pb2 as friend_directory_pb2
from cardroom_proto.operator.v1 import accounts_pb2 as operator_pb2
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import account_pb2, friends_pb2, inbox_pb2, looks_pb2, wallet_pb2
from cardroom_room.players.tokens import read_token
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.rpc.server import method_path
from cardroom_runtime.sql.database import Database
from tests.harness import eventually

GRANT_CENTS = 1_000_000


def methods_of(*modules):
    return {
        method.name: method
        for module in modules
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
    }


PUBLIC_METHODS = methods_of(account_pb2, friends_pb2, inbox_pb2, looks_pb2)
OPERATOR_METHODS = methods_of(operator_pb2)
_LEDGER_METHODS = methods_of(wallet_pb2, ledger_pb2)
_METHODS = PUBLIC_METHODS | OPERATOR_METHODS | _LEDGER_METHODS | methods_of(accounts_pb2, feed_pb2)
_METHODS |= methods_of(friend_directory_pb2)


def new_key():
    return secrets.token_hex(16)


def new_address():
    return f"{secrets.token_hex(6)}@example.com"


def from_address(network_address):
    return Caller(address=network_address).headers()


def other_than(code):
    return f"{(int(code) + 1) % 10**8:08}"


@contextmanager
def refused(reason, **metadata):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.reason == reason, caught.value
    assert {k: str(v) for k, v in metadata.items()}.items() <= caught.value.metadata.items()


class Room:
    """Calls that need no player. `process` names the accounts process, or a gateway."""

    def __init__(self, stack, mail=None, process="accounts"):
        self.stack = stack
        self.mail = mail
        self.process = process

    async def call(self, name, headers=(), /, **fields):
        method = _METHODS[name]
        direct_to_ledger = name in _LEDGER_METHODS and not self.process.startswith("gateway")
        channel_to = self.stack.operator_channel if name in OPERATOR_METHODS else self.stack.channel
        channel = channel_to("ledger" if direct_to_ledger else self.process)
        send = channel.unary_unary(method_path(method))
        request = GetMessageClass(method.input_type)(**fields)
        reply = await send(request.SerializeToString(), metadata=headers)
        return GetMessageClass(method.output_type).FromString(reply)

    async def guest(self, name="", key=None, address=""):
        key, headers = key or new_key(), Caller(address=address).headers()
        reply = await self.call("CreateGuest", headers, device_key=key, display_name=name)
        return Phone(self, key, reply.session)

    async def restore(self, method, **fields):
        key = fields.setdefault("device_key", new_key())
        reply = await self.call(method, **fields)
        phone = Phone(self, key, reply.session)
        phone.previous_guest = reply.previous_guest if reply.HasField("previous_guest") else None
        return phone

    async def restore_code(self, address):
        await self.call("RequestRestoreCode", email=address, idempotency_key=new_key())
        return await self.mail.next_code(address)

    async def recover(self, recovery_code, **fields):
        return await self.restore("RestoreByRecoveryCode", recovery_code=recovery_code, **fields)

    async def feed(self):
        events, after = [], 0
        while True:
            reply = await self.call("ReadFeed", after=after)
            events += map(accounts_pb2.AccountEvent.FromString, reply.page.entries)
            after = reply.page.through
            if after >= reply.head:
                return events

    async def stored(self):
        """Every value in the accounts database, as bytes."""

        def dump(sql):
            tables = sa.MetaData()
            tables.reflect(sql)
            rows = [row for table in tables.sorted_tables for row in sql.execute(table.select())]
            values = [value for row in rows for value in row]
            return b"\n".join(v if isinstance(v, bytes) else str(v).encode() for v in values)

        return await self.transact(dump)

    async def transact(self, work):
        database = Database(self.stack.settings, "accounts")
        try:
            return await database.write(work)
        finally:
            database.close()


class Phone:
    def __init__(self, room, key, session):
        self.room = room
        self.key = key
        self.session = session
        identity = read_token(room.stack.settings.key("token_key"), session.access_token, 0)
        self.player_id = identity.player_id
        self.session_id = identity.session_id
        self.headers = Caller(self.player_id, self.session_id).headers()

    async def call(self, name, /, **fields):
        return await self.room.call(name, self.headers, **fields)

    async def account(self):
        return (await self.call("GetAccount")).account

    async def cents(self):
        return (await self.call("GetBalance")).balance.available_cents

    async def sign_in(self):
        reply = await self.room.call("SignIn", device_key=self.key)
        return Phone(self.room, self.key, reply.session)

    async def listing(self):
        """The one entry that the feed has for the boards about this player, or None."""
        listings = (event.listing_changed for event in await self.room.feed())
        [found] = [each for each in listings if each.player_id == self.player_id] or [None]
        return found

    async def is_signed_in(self):
        try:
            await self.room.call("SignIn", device_key=self.key)
        except Refusal as refusal:
            if refusal.reason != "SESSION_REVOKED":
                raise
            return False
        return True

    async def end_cause(self):
        with refused("SESSION_REVOKED") as caught:
            await self.room.call("SignIn", device_key=self.key)
        return caught.value.metadata["cause"]

    async def link_code(self, address):
        await self.call("RequestLinkCode", email=address, idempotency_key=new_key())
        return await self.room.mail.next_code(address)

    async def link(self):
        address = new_address()
        await self.call("LinkEmail", email=address, code=await self.link_code(address))
        return address

    async def recovery_code(self):
        return (await self.call("CreateRecoveryCode", idempotency_key=new_key())).recovery_code

    async def play_hands(self, count, payout_cents=100):
        """Has the ledger settle hands against a bot, as a table would."""
        ids = {"player_id": self.player_id, "hold_id": new_key()}
        table = {"table_id": new_key(), "game": "big_two"}
        seats = [
            {**ids, "points": 1, "payout_cents": payout_cents},
            {"player_id": "bot-1", "bot": True, "points": -1, "payout_cents": -payout_cents},
        ]
        hand = {**table, "stake_cents": 100, "ended_at_ms": 1_700_000_000_000, "seats": seats}
        hand["ranked"] = True
        hand_ids = [new_key() for _ in range(count)]
        operations = [
            {"key": new_key(), "fund": {**ids, **table, "target_cents": 10_000}},
            *({"key": f"hand:{id_}", "settle": {"hand_id": id_, **hand}} for id_ in hand_ids),
            {"key": new_key(), "release": ids},
        ]
        reply = await self.room.call("Apply", operations=operations)
        assert not any(outcome.HasField("refusal") for outcome in reply.outcomes), reply
        return hand_ids

    async def wait_for_score(self):
        """Until the lifetime score is all that the ledger's feed has awarded. Returns it."""
        read = Room(self.room.stack, process="ledger").call
        score, after = 0, 0
        while (page := (await read("ReadFeed", after=after)).page).through > after:
            after = page.through
            for event in map(ledger_pb2.LedgerEvent.FromString, page.entries):
                gains = zip(event.hand.seats, event.score_gains, strict=True)
                score += sum(gain for seat, gain in gains if seat.player_id == self.player_id)
        assert score > 0

        async def caught_up():
            return (await self.account()).lifetime_score == score

        await eventually(caught_up)
        return score
