"""Players and their pictures."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace

import sqlalchemy as sa

from cardroom_accounts.ids import is_id, random_id
from cardroom_accounts.schema import pictures, players
from cardroom_accounts.store import outbox
from cardroom_accounts.store.transactions import Change
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2 import Picture
from cardroom_proto.v1.profile_pb2 import Profile


@dataclass(frozen=True, slots=True)
class Player:
    player_id: str
    created_at_ms: int
    display_name: str = ""
    picture_id: str = ""
    email: str | None = None
    mix: bytes = b""
    granted: bool = False
    deleted: bool = False

    @property
    def profile(self) -> Profile:
        return Profile(
            player_id=self.player_id,
            display_name=self.display_name,
            picture_id=self.picture_id,
            deleted=self.deleted,
        )


def create(change: Change, display_name: str) -> Player:
    player = Player(random_id(), change.now_ms, display_name)
    change.sql.execute(players.insert(), asdict(player))
    _publish(change, player)
    return player


def save(change: Change, before: Player, after: Player) -> Player:
    change.sql.execute(
        players.update().where(players.c.player_id == after.player_id), asdict(after)
    )
    if after.picture_id != before.picture_id:
        change.sql.execute(pictures.delete().where(pictures.c.picture_id == before.picture_id))
    if after.profile != before.profile:
        _publish(change, after)
    return after


def _publish(change: Change, player: Player) -> None:
    # It replaces the player's earlier entry, so the feed keeps no former name.
    change.facts[f"player:{player.player_id}"] = AccountEvent(profile_changed=player.profile)


def set_email(change: Change, player: Player, address: str | None) -> Player:
    """The former address is told, since it may not be its owner who is doing this."""
    if player.email and player.email != address:
        outbox.tell_unlinked(change, player.email)
    return save(change, player, replace(player, email=address))


def mark_granted(change: Change, player_id: str) -> None:
    change.sql.execute(players.update().where(players.c.player_id == player_id), {"granted": True})


def get(sql: sa.Connection, player_id: str) -> Player:
    """A player whose account exists."""
    found = _where(sql, players.c.player_id == player_id) if is_id(player_id) else []
    if not found or found[0].deleted:
        raise Refusal("NOT_FOUND", "There is no such player.")
    return found[0]


def with_email(sql: sa.Connection, address: str) -> Player | None:
    return next(iter(_where(sql, players.c.email == address)), None)


def profiles(sql: sa.Connection, player_ids: Collection[str]) -> list[Profile]:
    """In the order asked for, deleted players included and unknown ids left out."""
    wanted = list(dict.fromkeys(filter(is_id, player_ids)))
    found = {player.player_id: player for player in _where(sql, players.c.player_id.in_(wanted))}
    return [found[player_id].profile for player_id in wanted if player_id in found]


def _where(sql: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Player]:
    return [Player(**row) for row in sql.execute(players.select().where(condition)).mappings()]


def set_picture(change: Change, player: Player, picture: Picture) -> Player:
    if picture.picture_id != player.picture_id:
        change.sql.execute(
            pictures.insert().values(
                picture_id=picture.picture_id, media_type=picture.media_type, image=picture.image
            )
        )
    return save(change, player, replace(player, picture_id=picture.picture_id))


def find_picture(sql: sa.Connection, picture_id: str) -> Picture | None:
    row = sql.execute(pictures.select().where(pictures.c.picture_id == picture_id)).first()
    return Picture(**row._asdict()) if row else None
