"""Players who are not guests: how they are found or made, and how they keep a way in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardroom_accounts.domain.identities import Identity, SignInRules, last_way_in
from cardroom_accounts.domain.ids import new_player_id
from cardroom_accounts.domain.networks import NetworkHash
from cardroom_accounts.store import players
from cardroom_accounts.store.evidence import networks
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import identities, recovery_codes, sessions
from cardroom_accounts.store.sign_in.sessions import Device
from cardroom_accounts.store.transactions import Change
from cardroom_room.players.ids import ORDINARY_REALM


def find_or_create(
    change: Change, identity: Identity, name: Callable[[], str], network: NetworkHash | None
) -> Player:
    """`name` is read only for a new account, so that no rule for names keeps anybody out."""
    if player := identities.owner(change, identity):
        return player
    player = Player(new_player_id(ORDINARY_REALM), change.now_ms, name())
    players.add(change, [player])
    if network:
        networks.add(change, {player.player_id: network})
    identities.link(change, player, identity)
    return player


def owns(change: Change, player: Player, identity: Identity) -> bool:
    owner = identities.owner(change, identity)
    return owner is not None and owner.player_id == player.player_id


def made_the_account(change: Change, device: Device) -> bool:
    """True for a repeat of the call that did, too."""
    began_at_ms = sessions.of_player(change.sql, device.player.player_id)[device.session_id]
    return began_at_ms == device.player.created_at_ms


def can_sign_in_again(change: Change, player: Player, rules: SignInRules) -> bool:
    """With no device key and no recovery code."""
    linked = identities.of_player(change.sql, player.player_id)
    return bool(player.email) or rules.can_sign_in_with([each.issuer for each in linked])


def check_has_way_in(change: Change, player: Player, rules: SignInRules) -> None:
    """After an unlinking. A code leaves them a guest, so it counts only where guests may play."""
    has_code = recovery_codes.of_player(change.sql, player.player_id, confirmed=True)
    if not (can_sign_in_again(change, player, rules) or (has_code and not rules.limits_guests)):
        raise last_way_in()


@contextmanager
def keeping_membership(change: Change, player: Player, rules: SignInRules) -> Iterator[None]:
    """Where guests are limited, refuses to make a guest of somebody who may have a chair."""
    must_keep = rules.limits_guests and not identities.is_guest(change.sql, player.player_id)
    yield
    if must_keep and identities.is_guest(change.sql, player.player_id):
        raise last_way_in()
