"""Players' access tokens: accounts issues them, and gateways check them."""

import time
from dataclasses import dataclass
from functools import lru_cache

import jwt

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime import clock

# A client shows one token at every call and reconnect, and checking it is a tenth of their cost.
TOKENS_REMEMBERED = 20_000

_ALGORITHM = "HS256"


@dataclass(frozen=True, slots=True)
class Identity:
    player_id: str
    session_id: str


class TokenClock:
    """The time by which tokens expire. It starts at the wall clock's, and never goes back.

    Accounts and the gateways each have one, and advance it to the latest that they hear of. So no
    step of a wall clock revives a token, or leaves a gateway refusing those that are newly issued.
    """

    def __init__(self) -> None:
        self._origin_ms = clock.now_ms() - _monotonic_ms()

    def now_ms(self) -> int:
        return self._origin_ms + _monotonic_ms()

    def advance_to(self, time_ms: int) -> None:
        self._origin_ms = max(self._origin_ms, time_ms - _monotonic_ms())


def issue_token(key: str, identity: Identity, expires_at_ms: int) -> str:
    claims = {"sub": identity.player_id, "sid": identity.session_id, "exp": expires_at_ms // 1000}
    return jwt.encode(claims, key, _ALGORITHM)


def read_token(keys: str | tuple[str, ...], token: str, now_ms: int) -> Identity:
    """The bearer of a token that any of the keys signed. `now_ms` is a `TokenClock`'s."""
    if not token:
        raise Refusal(Reason.UNAUTHENTICATED, "This needs an access token.")
    identity, expires_at_ms = _verified(keys, token)
    if expires_at_ms <= now_ms:
        raise token_expired()
    return identity


@lru_cache(maxsize=TOKENS_REMEMBERED)
def _verified(keys: str | tuple[str, ...], token: str) -> tuple[Identity, int]:
    for key in (keys,) if isinstance(keys, str) else keys:
        try:
            claims = jwt.decode(
                token, key, [_ALGORITHM], {"require": ["sub", "sid", "exp"], "verify_exp": False}
            )
        except jwt.InvalidTokenError:
            continue
        return Identity(claims["sub"], claims["sid"]), claims["exp"] * 1000
    raise Refusal(Reason.UNAUTHENTICATED, "The access token is not valid.")


def token_expired() -> Refusal:
    return Refusal(Reason.TOKEN_EXPIRED, "The access token has run out; sign in again.")


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
