"""What every group of public calls stands on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from cardroom_accounts.admissions import Admissions
from cardroom_accounts.credentials import CodeMaker
from cardroom_accounts.darkroom import Darkroom
from cardroom_accounts.email_rules import CodePolicy
from cardroom_accounts.mailer import Mailer
from cardroom_accounts.store import sessions
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.transactions import Change, Store
from cardroom_runtime import paging
from cardroom_runtime.callers import Caller

if TYPE_CHECKING:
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
    admissions: Admissions
    codes: CodeMaker
    mailer: Mailer
    darkroom: Darkroom
    wallet: "WalletServiceAsyncStub"
    code_policy: CodePolicy


def newest_first(
    made_at_ms: Mapping[str, int], page_size: int, page_token: str
) -> tuple[list[str], str]:
    """A page of the ids in a short list, and the token for the next page."""
    last = paging.read_page_token(page_token)
    places = sorted(((at_ms, made_id) for made_id, at_ms in made_at_ms.items()), reverse=True)
    rest = [place for place in places if last is None or place < last]
    page = rest[: paging.page_size(page_size)]
    next_token = paging.page_token(*page[-1]) if len(page) < len(rest) else ""
    return [made_id for _, made_id in page], next_token
