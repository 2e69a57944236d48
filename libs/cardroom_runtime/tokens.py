"""Players' access tokens: accounts issues them, and gateways check them."""

from dataclasses import dataclass

import jwt

from cardroom_proto.refusals import Refusal

_ALGORITHM = "HS256"


@dataclass(frozen=True, slots=True)
class Identity:
    player_id: str
    session_id: str


def issue_token(key: str, identity: Identity, expires_at_ms: int) -> str:
    claims = {"sub": identity.player_id, "sid": identity.session_id, "exp": expires_at_ms // 1000}
    return jwt.encode(claims, key, _ALGORITHM)


def read_token(key: str, token: str) -> Identity:
    if not token:
        raise Refusal("UNAUTHENTICATED", "This needs an access token.")
    try:
        claims = jwt.decode(token, key, [_ALGORITHM], options={"require": ["sub", "sid", "exp"]})
    except jwt.ExpiredSignatureError:
        raise Refusal("TOKEN_EXPIRED", "The access token has run out; sign in again.") from None
    except jwt.InvalidTokenError:
        raise Refusal("UNAUTHENTICATED", "The access token is not valid.") from None
    return Identity(claims["sub"], claims["sid"])
