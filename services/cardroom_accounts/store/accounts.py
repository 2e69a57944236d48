"""A whole account: shown, exported or erased."""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_accounts.domain.identities import STUDIO_ISSUER
from cardroom_accounts.domain.mixes import player_looks
from cardroom_accounts.domain.regions import present_region
from cardroom_accounts.store import blocks, designs, inbox, listings, players, scores
from cardroom_accounts.store.evidence import networks, reports
from cardroom_accounts.store.friends import relations
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import email_codes, identities, recovery_codes, sessions
from cardroom_accounts.store.transactions import Change
from cardroom_proto.operator.v1.accounts_pb2 import PlayerRecord
from cardroom_proto.v1.account_pb2 import Account, AccountData, BoardsBan
from cardroom_proto.v1.looks_pb2 import Mix
from cardroom_runtime.clock import now_ms


def account(sql: sa.Connection, player: Player) -> Account:
    ban = player.boards_ban.at(now_ms())
    linked = identities.of_player(sql, player.player_id)
    return Account(
        profile=player.profile,
        created_at_ms=player.created_at_ms,
        email=player.email or "",
        has_recovery_code=bool(recovery_codes.of_player(sql, player.player_id, confirmed=True)),
        lifetime_score=scores.of_player(sql, player.player_id),
        region=present_region(listings.regions_of(sql, player.player_id)),
        boards_ban=BoardsBan(reason=ban.reason, ends_at_ms=ban.ends_at_ms) if ban.reason else None,
        silenced_until_ms=player.silence_ends_at_ms(now_ms()),
        withheld_name=player.withheld_name,
        identities=[each for each in linked if each.issuer != STUDIO_ISSUER],
        studio_user_id=next((each.subject for each in linked if each.issuer == STUDIO_ISSUER), ""),
        guest=not (player.email or linked or player.deleted),
    )


def record(sql: sa.Connection, player: Player) -> PlayerRecord:
    ban = player.room_ban.at(now_ms())
    return PlayerRecord(
        account=account(sql, player),
        device_count=len(sessions.of_player(sql, player.player_id)),
        silenced_until_ms=player.silence_ends_at_ms(now_ms()),
        ban_reason=ban.reason,
        ban_ends_at_ms=ban.ends_at_ms,
        open_report_count=reports.count_open(sql, about=player.player_id),
    )


def export(
    sql: sa.Connection, player: Player, asking_session_id: str, network_kept_ms: int
) -> AccountData:
    player_id = player.player_id
    has_network = networks.of_players(sql, [player_id])
    return AccountData(
        account=account(sql, player),
        devices=[
            AccountData.Device(signed_in_at_ms=at_ms, current=session_id == asking_session_id)
            for session_id, at_ms in sessions.of_player(sql, player_id).items()
        ],
        picture=players.find_picture(sql, player.picture_id),
        looks=player_looks(Mix.FromString(player.mix), scores.of_player(sql, player_id)),
        designs=designs.of_player(sql, player_id),
        blocked_players=players.profiles(sql, blocks.made_by(sql, player_id)),
        friends=relations.of_player(sql, player_id, now_ms()),
        reports=reports.made_by(sql, player_id),
        inbox=inbox.of_player(sql, player_id),
        regions=[
            AccountData.RegionChange(region=choice.region, since_ms=choice.since_ms)
            for choice in listings.regions_of(sql, player_id)
        ],
        sign_up_network_kept_until_ms=player.created_at_ms + network_kept_ms if has_network else 0,
    )


def erase(change: Change, leavers: Collection[Player]) -> None:
    if not leavers:
        return
    ids = [player.player_id for player in leavers]
    sessions.revoke(change, list(sessions.of_players(change.sql, ids)), "account_deleted")
    recovery_codes.cancel(change, ids)
    email_codes.cancel_links(change, ids)
    identities.erase(change, leavers)
    designs.erase(change, ids)
    blocks.erase(change, ids)
    inbox.erase(change, ids)
    relations.erase(change, ids)
    reports.erase(change, ids)
    listings.end_regions(change, leavers)
    players.save_all(change, [(was, was.erased()) for was in leavers])
