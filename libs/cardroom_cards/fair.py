"""A deal that anyone can check afterwards. docs/players/fair-deal.md gives the exact bytes."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Final

from cardroom_cards.deck import FULL_DECK, cards_in

SEED_BYTES: Final = 32
MAX_ENTROPY_BYTES: Final = 32
NEW_DECK: Final = tuple(cards_in(FULL_DECK))

_COMMITMENT_BYTES: Final = 32
_BLOCK_BYTES: Final = 32
_BYTE_VALUES: Final = 256


def commitment(
    seed: bytes,
    *,
    hand_id: str,
    game: str,
    options: Mapping[str, str],
    players: Sequence[str],
    is_root: bool = False,
) -> bytes:
    """The hash that binds a secret seed to one hand. `players` are ids in seat order.

    With `is_root`, the root of a `slots.SlotTree` takes the seed's place. The label differs, or a
    table could choose between the two ways of dealing after it had seen the entropy.
    """
    check_length("root" if is_root else "seed", seed, SEED_BYTES)
    label = "cardroom/v2/commitment" if is_root else "cardroom/v1/commitment"
    parts = [_text(label), _field(seed), _text(hand_id), _text(game)]
    parts.append(_number(len(options)))
    # Code points sort as their UTF-8 bytes do.
    parts += [_text(name) + _text(options[name]) for name in sorted(options)]
    parts.append(_number(len(players)))
    parts += map(_text, players)
    return hashlib.sha256(b"".join(parts)).digest()


def shuffled_deck(seed: bytes, commitment: bytes, entropy: Sequence[bytes]) -> tuple[int, ...]:
    """The 52 cards in dealing order. `entropy` has one entry a seat, empty for none."""
    return shuffled(NEW_DECK, _deal_key(seed, commitment, entropy), "deck")


def slot_order(root: bytes, commitment: bytes, entropy: Sequence[bytes]) -> tuple[int, ...]:
    """For each position in the deck, the slot whose card is dealt there."""
    return shuffled(range(len(NEW_DECK)), _deal_key(root, commitment, entropy), "deck")


def drawn_seat(seed: bytes, commitment: bytes, entropy: Sequence[bytes]) -> int:
    """One of the `len(entropy)` seats, each as likely. It says nothing about the deck."""
    if not 1 <= len(entropy) <= _BYTE_VALUES:
        raise ValueError(f"a seat is drawn among 1 to {_BYTE_VALUES} seats, not {len(entropy)}")
    return _draws([len(entropy)], _stream(_deal_key(seed, commitment, entropy), "seat"))[0]


def shuffled(items: Sequence[int], key: bytes, stream_name: str) -> tuple[int, ...]:
    order, bounds = list(items), range(len(items), 1, -1)
    for bound, other in zip(bounds, _draws(bounds, _stream(key, stream_name)), strict=True):
        order[bound - 1], order[other] = order[other], order[bound - 1]
    return tuple(order)


def stream_bytes(key: bytes, stream_name: str, length_bytes: int) -> bytes:
    label, blocks = _text(stream_name), range(-(-length_bytes // _BLOCK_BYTES))
    return b"".join([_block(key, label, block) for block in blocks])[:length_bytes]


def check_length(name: str, value: bytes, length_bytes: int) -> None:
    if len(value) != length_bytes:
        raise ValueError(f"the {name} must be {length_bytes} bytes, not {len(value)}")


def _deal_key(seed: bytes, commitment: bytes, entropy: Sequence[bytes]) -> bytes:
    check_length("seed", seed, SEED_BYTES)
    check_length("commitment", commitment, _COMMITMENT_BYTES)
    parts = [_text("cardroom/v1/deal"), _field(commitment), _number(len(entropy))]
    for seat, added in enumerate(entropy):
        if len(added) > MAX_ENTROPY_BYTES:
            raise ValueError(
                f"seat {seat}'s entropy is {len(added)} bytes; the most is {MAX_ENTROPY_BYTES}"
            )
        parts.append(_field(added))
    return hmac.digest(seed, b"".join(parts), "sha256")


def _stream(key: bytes, name: str) -> Iterator[int]:
    label = _text(name)
    return chain.from_iterable(_block(key, label, block) for block in count())


def _block(key: bytes, label: bytes, block: int) -> bytes:
    return hmac.digest(key, label + _number(block), "sha256")


def _draws(bounds: Iterable[int], stream: Iterator[int]) -> list[int]:
    """A number below each bound."""
    draws = []
    for bound in bounds:
        # Bytes past the last whole multiple of the bound would favour low results.
        limit = _BYTE_VALUES - _BYTE_VALUES % bound
        while (byte := next(stream)) >= limit:
            pass
        draws.append(byte % bound)
    return draws


def _number(value: int) -> bytes:
    return value.to_bytes(4, "big")


def _field(value: bytes) -> bytes:
    return _number(len(value)) + value


def _text(value: str) -> bytes:
    return _field(value.encode())
