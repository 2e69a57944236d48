"""Invitation codes: 60 random bits in Crockford's base 32, which survives being read aloud."""

import secrets
import unicodedata

from cardroom_proto.refusals import invalid

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
GROUP_LENGTH = 4
CODE_LENGTH = 3 * GROUP_LENGTH
LONGEST_TYPED = 64

_LOOKALIKES = str.maketrans("OIL", "011")


def new_code() -> str:
    return _grouped("".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH)))


def read_code(typed: str) -> str:
    """The code that somebody meant, as `new_code` spells it. Raises `Refusal`."""
    if len(typed) <= LONGEST_TYPED:
        # Chinese input methods give full-width letters and digits.
        plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
        symbols = "".join(filter(str.isalnum, plain))
        if len(symbols) == CODE_LENGTH and set(symbols) <= set(ALPHABET):
            return _grouped(symbols)
    raise invalid(
        "invitation_code", f"must be {CODE_LENGTH} letters and digits, such as 7K3M-9QXA-T2VD"
    )


def _grouped(symbols: str) -> str:
    return "-".join(symbols[at : at + GROUP_LENGTH] for at in range(0, CODE_LENGTH, GROUP_LENGTH))
