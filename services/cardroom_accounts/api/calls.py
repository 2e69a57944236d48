"""What every group of public calls stands on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from cardroom_accounts.api.token_issuer import TokenIssuer
from cardroom_accounts.domain.attempts import AttemptMaker
from cardroom_accounts.domain.credentials import CodeMaker
from cardroom_accounts.domain.email_rules import CodePolicy
from cardroom_accounts.domain.identities import SignInRules
from cardroom_accounts.domain.names import NameRules
from cardroom_accounts.domain.networks import NetworkHasher
from cardroom_accounts.domain.regions import Regions
from cardroom_accounts.jobs.chat_fetcher import ChatFetcher
from cardroom_accounts.mail.mailer import Mailer
from cardroom_accounts.pictures.converter import PictureConverter
from cardroom_accounts.providers.provider import Provider
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.sign_in.token_clock import SavedTokenClock
from cardroom_accounts.store.transactions import Change, Store
from cardroom_proto.refusals import invalid
from cardroom_proto.v1.account_pb2 import MailStatus
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.leaderboard_pb2_grpc import SeasonServiceAsyncStub
    from cardroom_proto.v1.party_pb2_grpc import PartyServiceAsyncStub
    from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceAsyncStub

T = TypeVar("T")


@dataclass(frozen=True)
class PlayerCalls:
    """Each transaction starts by finding the caller, whose session must still be live."""

    store: Store

    async def read_as(self, caller: Caller, work: Callable[[sa.Connection, Player], T]) -> T:
        return await self.store.read(lambda sql: work(sql, sessions.signed_in(sql, caller)))

    async def change_as(self, caller: Caller, work: Callable[[Change, Player], T]) -> T:
        return await self.store.change(
            lambda change: work(change, sessions.signed_in(change.sql, caller))
        )


@dataclass(frozen=True)
class AccountCalls(PlayerCalls):
    token_issuer: TokenIssuer
    codes: CodeMaker
    mailer: Mailer
    mail_status: Callable[[str], MailStatus]  # by the caller's network address
    converter: PictureConverter
    wallet: "WalletServiceAsyncStub"
    parties: "PartyServiceAsyncStub"
    code_policy: CodePolicy
    chat_fetcher: ChatFetcher
    names: NameRules
    regions: Regions
    seasons: "SeasonServiceAsyncStub"
    network_hasher: NetworkHasher
    network_kept_ms: int
    sign_in_rules: SignInRules
    providers: Mapping[str, Provider]
    attempts: AttemptMaker
    token_clock: SavedTokenClock

    def first_name(self, typed: str) -> str:
        """For a new account."""
        return self.names.read("display_name", typed) if typed else self.names.made_up()


def other_player_id(field: str, player_id: str, caller: Caller) -> str:
    if player_id == caller.player_id:
        raise invalid(field, "must be another player's id")
    return check_key(field, player_id)
