"""Opaque ids: 96 bits, in hexadecimal."""

import hashlib
import json
import re
import secrets

_ID = re.compile(r"[0-9a-f]{24}")


def random_id() -> str:
    return secrets.token_hex(12)


def derived_id(*parts: str) -> str:
    """The same id for the same parts, so that a repeated request finds what it made."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
