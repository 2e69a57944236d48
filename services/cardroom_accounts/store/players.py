"""Players and their pictures."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from operator import attrgetter

import sqlalchemy as sa

from cardroom_accounts.domain.bans import Ban, spell_time
from cardroom_accounts.domain.ids import is_player_id
from cardroom_accounts.store import events, outbox
from cardroom_accounts.store.schema import identities, name_review, pictures, players
from cardroom_accounts.store.transactions import Change
from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2 import Picture
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.players.ids import id_prefix
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.bulk import write_rows
from cardroom_runtime.sql.keyset import select_page


@dataclass(frozen=True, slots=True)
class Player:
    """Its fields are in the order of the table's columns."""

    player_id: str
    created_at_ms: int
    display_name: str = ""
    picture_id: str = ""
    email: str | None = None
    mix: bytes = b""
    granted: bool = False
    deleted: bool = False
    silenced_until_ms: int = 0
    ban_reason: str = ""
    ban_ends_at_ms: int = 0
    boards_ban_reason: str = ""
    boards_ban_ends_at_ms: int = 0
    withheld_name: str = ""  # the one that they chose, while a later rule forbids it

    @property
    def profile(self) -> Profile:
        return Profile(
            player_id=self.player_id,
            display_name=self.display_name,
            picture_id=self.picture_id,
            deleted=self.deleted,
        )

    @property
    def room_ban(self) -> Ban:
        return Ban(self.ban_reason, self.ban_ends_at_ms)

    @property
    def boards_ban(self) -> Ban:
        return Ban(self.boards_ban_reason, self.boards_ban_ends_at_ms)

    def renamed(self, name: str) -> "Player":
        return replace(self, display_name=name, withheld_name="")

    def with_bans(self, room: Ban, boards: Ban) -> "Player":
        return replace(
            self,
            ban_reason=room.reason,
            ban_ends_at_ms=room.ends_at_ms,
            boards_ban_reason=boards.reason,
            boards_ban_ends_at_ms=boards.ends_at_ms,
        )

    def erased(self) -> "Player":
        """Their bans stay, or deleting the account would put them back on the boards."""
        nameless = Player(self.player_id, self.created_at_ms, deleted=True)
        return nameless.with_bans(self.room_ban, self.boards_ban)

    def silence_ends_at_ms(self, now_ms: int) -> int:
        """0 if they may speak."""
        return self.silenced_until_ms if self.silenced_until_ms > now_ms else 0

    def check_not_silenced(self, now_ms: int) -> None:
        if until_ms := self.silence_ends_at_ms(now_ms):
            problem = f"You may not set a name or upload a picture until {spell_time(until_ms)}."
            raise Refusal(Reason.SILENCED, problem, until_ms=until_ms)

    def is_banned(self, now_ms: int) -> bool:
        return self.room_ban.until_ms > now_ms

    def check_not_banned(self, now_ms: int) -> None:
        if self.is_banned(now_ms):
            raise self.room_ban.refusal()


# `Player.is_banned` for a query, which must be given `now_ms`.
IS_NOT_BANNED = (players.c.ban_reason == "") | players.c.ban_ends_at_ms.between(
    1, sa.bindparam("now_ms", type_=sa.BigInteger)
)

_COLUMNS = tuple(field.name for field in fields(Player))
_values = attrgetter(*_COLUMNS)
_HAS_ID = players.c.player_id.in_(sa.bindparam("ids", expanding=True))
_BY_IDS = players.select().where(_HAS_ID)
_MARK_GRANTED = players.update().where(_HAS_ID).values(granted=True)
_UPDATE = players.update().where(players.c.player_id == sa.bindparam("whose"))


def add(change: Change, newcomers: Collection[Player]) -> None:
    write_rows(change.sql, players, list(map(_values, newcomers)))
    for player in newcomers:
        _publish(change, player, is_first=True)
        events.player_created(change, player.player_id)


def save(change: Change, before: Player, after: Player) -> Player:
    save_all(change, [(before, after)])
    return after


def save_all(change: Change, versions: Collection[tuple[Player, Player]]) -> None:
    """Each pair is a player as they were, and as they are to be."""
    change.sql.execute(_UPDATE, [{"whose": new.player_id, **_row(new)} for _, new in versions])
    if dropped := [old.picture_id for old, new in versions if old.picture_id != new.picture_id]:
        change.sql.execute(pictures.delete().where(pictures.c.picture_id.in_(dropped)))
    for old, new in versions:
        if new.profile != old.profile:
            _publish(change, new)
        if new.deleted and not old.deleted:
            events.player_deleted(change, new.player_id)
        events.ban_changed(change, new.player_id, old.room_ban, new.room_ban, boards_only=False)
        events.ban_changed(change, new.player_id, old.boards_ban, new.boards_ban, boards_only=True)


def _row(player: Player) -> dict[str, object]:
    return {name: getattr(player, name) for name in _COLUMNS}


def _publish(change: Change, player: Player, *, is_first: bool = False) -> None:
    # It replaces the player's earlier entry, so the feed keeps no former name.
    change.facts[f"player:{player.player_id}"] = AccountEvent(
        profile_changed=player.profile, is_first_profile=is_first
    )


def set_email(change: Change, player: Player, address: str | None) -> Player:
    """The former address is told, since it may not be its owner who is doing this."""
    if player.email and player.email != address:
        outbox.tell_unlinked(change, player.email)
    return save(change, player, replace(player, email=address))


def mark_granted(change: Change, player_ids: list[str]) -> None:
    change.sql.execute(_MARK_GRANTED, {"ids": player_ids})


def get(sql: sa.Connection, player_id: str, *, even_deleted: bool = False) -> Player:
    found = with_ids(sql, [player_id])
    if not found or (found[0].deleted and not even_deleted):
        raise Refusal(Reason.NOT_FOUND, "There is no such player.")
    return found[0]


def with_ids(sql: sa.Connection, player_ids: Collection[str]) -> list[Player]:
    """In the order asked for, deleted players included and unknown ids left out."""
    wanted = list(dict.fromkeys(filter(is_player_id, player_ids)))
    found = {row[0]: Player(*row) for row in sql.execute(_BY_IDS, {"ids": wanted}).all()}
    return [found[player_id] for player_id in wanted if player_id in found]


def profiles(sql: sa.Connection, player_ids: Collection[str]) -> list[Profile]:
    return [player.profile for player in with_ids(sql, player_ids)]


def with_email(sql: sa.Connection, address: str) -> Player | None:
    row = sql.execute(players.select().where(players.c.email == address)).first()
    return Player(*row) if row else None


def search(
    sql: sa.Connection, text: str, page_size: int, page_token: str
) -> tuple[list[Player], str]:
    """It reads every row, as only the operator asks."""
    known_elsewhere = sa.select(identities.c.player_id).where(identities.c.subject == text)
    query = players.select().where(
        (players.c.player_id == text)
        | players.c.player_id.in_(known_elsewhere)
        | (players.c.email == text.lower())
        | players.c.display_name.icontains(text, autoescape=True)
    )
    by = (players.c.created_at_ms, players.c.player_id)
    rows, next_token = select_page(sql, query, by, paging.page_size(page_size), page_token)
    return [Player(*row) for row in rows], next_token


def of_realm(
    sql: sa.Connection, realm: str, page_size: int, page_token: str
) -> tuple[list[str], str]:
    """Any realm but the ordinary one. In order of id, so that the primary key finds each page."""
    prefix, player_id = id_prefix(realm), players.c.player_id
    query = sa.select(player_id).where(player_id.startswith(prefix), ~players.c.deleted)
    size, token = paging.page_size(page_size), page_token or paging.page_token(0, prefix)
    rows, next_token = select_page(sql, query, [player_id], size, token, ascending=True)
    return [row.player_id for row in rows], next_token


def after(sql: sa.Connection, last_id: str, count: int) -> list[Player]:
    """In order of id."""
    query = players.select().where(players.c.player_id > last_id).order_by(players.c.player_id)
    return [Player(*row) for row in sql.execute(query.limit(count))]


def reviewed_rules_id(sql: sa.Connection) -> str:
    rules_id: str = sql.execute(sa.select(name_review.c.rules_id)).scalar_one()
    return rules_id


def mark_reviewed(change: Change, rules_id: str) -> None:
    change.sql.execute(name_review.update().values(rules_id=rules_id))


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
