"""Opaque ids: 96 bits, in hexadecimal."""

import hashlib
import json
import re
import secrets

from cardroom_room.players.ids import id_prefix

RANDOM_ID_LENGTH = 24

_PLAYER_ID = re.compile(f"(?:[a-z0-9]{{1,32}}-)?[0-9a-f]{{{RANDOM_ID_LENGTH}}}")


def random_id() -> str:
    return secrets.token_hex(RANDOM_ID_LENGTH // 2)


def new_player_id(realm: str) -> str:
    return id_prefix(realm) + random_id()


def derived_id(*parts: str) -> str:
    """The same id for the same parts, so that a repeated request finds what it made."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def is_player_id(text: str) -> bool:
    return _PLAYER_ID.fullmatch(text) is not None
