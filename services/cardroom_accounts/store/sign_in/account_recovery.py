"""Moving a device to an account that its holder has proved to be theirs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from cardroom_accounts.domain.credentials import (
    hash_device_key,
    hash_recovery_code,
    previous_guest_code,
)
from cardroom_accounts.store import players
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import identities, recovery_codes, sessions
from cardroom_accounts.store.sign_in.sessions import Device, SignedOut
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.account_pb2 import PreviousGuest


@dataclass(frozen=True, slots=True)
class DeviceKeys:
    """A device's new key, and the key that it gives up, if it had one."""

    key_hash: str
    previous_key_hash: str = ""
    previous_guest_code: str = ""

    @classmethod
    def of(cls, device_key: str, previous_device_key: str) -> Self:
        key_hash = hash_device_key("device_key", device_key)
        if not previous_device_key:
            return cls(key_hash)
        previous_key_hash = hash_device_key("previous_device_key", previous_device_key)
        if previous_key_hash == key_hash:
            raise invalid("device_key", "must differ from `previous_device_key`")
        return cls(
            key_hash, previous_key_hash, previous_guest_code(previous_device_key, device_key)
        )


def restore(
    change: Change,
    keys: DeviceKeys,
    prove: Callable[[Change], Player],
    is_wanted: Callable[[Change, Player], bool],
) -> tuple[Device, PreviousGuest | None]:
    """`prove` gives the player whom the request's code unlocks, or refuses.

    A repeat's code may be spent, but its key is signed in by then, and `is_wanted` tells whether
    to the account that the request names.
    """
    device = sessions.with_key(change.sql, keys.key_hash)
    if device is None:
        player = prove(change)
        player.check_not_banned(change.now_ms)
        _sign_out_previous(change, keys, player)
        device = sessions.start(change, player, keys.key_hash)
    elif not is_wanted(change, device.player):
        raise Refusal(
            Reason.DEVICE_KEY_IN_USE, "This key belongs to another account; make a new one."
        )
    return device, _previous_guest(change, keys)


def _sign_out_previous(change: Change, keys: DeviceKeys, restored: Player) -> None:
    with suppress(SignedOut):
        previous = sessions.with_key(change.sql, keys.previous_key_hash)
        if previous is None:
            return
        if previous.player != restored and identities.is_guest(
            change.sql, previous.player.player_id
        ):
            code_hash = hash_recovery_code(keys.previous_guest_code)
            recovery_codes.add(change, previous.player.player_id, code_hash)
        sessions.revoke(change, [previous.session_id])


def _previous_guest(change: Change, keys: DeviceKeys) -> PreviousGuest | None:
    code = keys.previous_guest_code
    guest_id = code and recovery_codes.owner_id(change.sql, hash_recovery_code(code))
    if not guest_id:
        return None
    return PreviousGuest(profile=players.get(change.sql, guest_id).profile, recovery_code=code)
