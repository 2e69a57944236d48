"""New players, many at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardroom_accounts.domain.ids import new_player_id
from cardroom_accounts.domain.networks import NetworkHash
from cardroom_accounts.store import players
from cardroom_accounts.store.evidence import networks
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.sign_in.sessions import Device, SignedOut
from cardroom_accounts.store.transactions import Change


@dataclass(frozen=True, slots=True)
class SignUp:
    key_hash: str
    display_name: str
    realm: str
    network: NetworkHash | None


def create(change: Change, sign_ups: Sequence[SignUp]) -> tuple[list[Device | SignedOut], int]:
    """What each sign-up's key now stands for, and how many of the keys were new."""
    known = sessions.with_keys(change.sql, [sign_up.key_hash for sign_up in sign_ups])
    newcomers: dict[str, Player] = {}
    hashes: dict[str, NetworkHash] = {}
    for sign_up in sign_ups:
        if sign_up.key_hash not in known and sign_up.key_hash not in newcomers:
            player_id = new_player_id(sign_up.realm)
            newcomers[sign_up.key_hash] = Player(player_id, change.now_ms, sign_up.display_name)
            if sign_up.network:
                hashes[player_id] = sign_up.network
    if newcomers:
        players.add(change, newcomers.values())
        networks.add(change, hashes)
        known |= sessions.add(change, newcomers)
    return [known[sign_up.key_hash] for sign_up in sign_ups], len(newcomers)
