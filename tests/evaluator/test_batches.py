import ctypes
import mmap
import platform
import random
import sys
import threading
import time
from array import array
from pathlib import Path

import pytest

from cardroom_cards import FULL_DECK, mask_of, parse
from cardroom_evaluator import (
    current_path,
    paths,
    rank5,
    rank5_batch,
    rank7,
    rank7_batch,
    use_path,
)
from tests.evaluator.hands import DECK, ranked_by, varied_hands

# Past two of the widest vectors, so every lane is met in a whole block and in a remainder.
LONGEST = 97
HAND = parse("As Ks Qs Js Ts")

each_size = pytest.mark.parametrize(
    ("size", "rank_one", "rank_batch"), [(5, rank5, rank5_batch), (7, rank7, rank7_batch)]
)


@each_size
def test_any_length_fills_out_and_nothing_beside_it(size, rank_one, rank_batch, path):
    masks = array("Q", map(mask_of, varied_hands(size, LONGEST)))
    for length in range(LONGEST + 1):
        fenced = array("I", [0]) * (length + 2)
        rank_batch(masks[:length], memoryview(fenced)[1:-1])
        assert list(fenced) == [0, *map(rank_one, masks[:length]), 0]


@each_size
def test_a_bad_mask_is_found_at_any_index(size, rank_one, rank_batch, path):
    good = list(map(mask_of, varied_hands(size, LONGEST - 2)))
    for index, mask in enumerate(good):
        one_short = mask & mask - 1
        for bad, cause in [(one_short, f"expected {size} cards"), (one_short | 1 << 63, "mask 0x")]:
            with pytest.raises(ValueError, match=rf"masks\[{index}\]: {cause}"):
                ranked_by(rank_batch, [*good[:index], bad, *good[index + 1 :]])


@each_size
def test_a_batch_takes_exactly_the_masks_that_are_hands(size, rank_one, rank_batch, path):
    generator = random.Random(size)
    masks = [0, FULL_DECK, 2**64 - 1]
    for cards in (DECK[:8], DECK[:16], DECK[-24:], DECK, DECK[::4], range(64)):
        for count in range(len(cards) + 1):
            repeats = 200 if count < 12 else 20
            masks += [sum(1 << c for c in generator.sample(cards, count)) for _ in range(repeats)]
    for mask in masks:
        try:
            key = ranked_by(rank_batch, [mask])[0]
        except ValueError:
            key = None
        is_hand = mask.bit_count() == size and not mask & ~FULL_DECK
        assert key == (rank_one(mask) if is_hand else None), hex(mask)


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


@pytest.mark.parametrize(
    ("make_masks", "make_out"),
    [
        (lambda data: array("q", data), lambda data: array("i", data)),
        (bytes, bytearray),
        (mapped, mapped),
        ((ctypes.c_uint64 * 6).from_buffer_copy, (ctypes.c_uint32 * 6).from_buffer_copy),
        (
            lambda data: memoryview(data).cast("Q", (2, 3)),
            lambda data: memoryview(bytearray(data)).cast("I", (3, 2)),
        ),
    ],
    ids=["signed", "bytes", "mmap", "ctypes", "two-dimensional"],
)
def test_any_buffer_will_do(make_masks, make_out):
    masks = array("Q", map(mask_of, varied_hands(5, 6)))
    out = make_out(bytes(4 * 6))
    rank5_batch(make_masks(masks.tobytes()), out)
    assert bytes(out) == array("I", map(rank5, masks)).tobytes()


def masks_of(count):
    return array("Q", [HAND] * count)


def keys_of(count):
    return array("I", [0] * count)


def shifted(buffer):
    return memoryview(bytearray(1) + bytes(buffer))[1:].cast(buffer.typecode)


FOREIGN_UINT64 = getattr(
    ctypes.c_uint64, "__ctype_be__" if sys.byteorder == "little" else "__ctype_le__"
)


@pytest.mark.parametrize("rank_batch", [rank5_batch, rank7_batch])
@pytest.mark.parametrize(
    ("masks", "out", "error", "cause"),
    [
        (masks_of(4), keys_of(3), ValueError, "differ in length: 4 and 3"),
        (masks_of(4), keys_of(5), ValueError, "differ in length: 4 and 5"),
        (keys_of(8), keys_of(4), TypeError, "masks must hold 64-bit integers"),
        (array("d", [31]), keys_of(1), TypeError, "masks must hold 64-bit integers"),
        ((FOREIGN_UINT64 * 1)(HAND), keys_of(1), TypeError, "this machine's byte order"),
        (masks_of(4), array("Q", [0] * 2), TypeError, "out must hold 32-bit integers"),
        (masks_of(1), array("f", [0]), TypeError, "out must hold 32-bit integers"),
        (bytes(9), keys_of(1), ValueError, "masks has 9 bytes"),
        (masks_of(1), bytearray(5), ValueError, "out has 5 bytes"),
        (masks_of(1), bytes(4), TypeError, "out is read-only"),
        (masks_of(1), memoryview(keys_of(1)).toreadonly(), TypeError, "out is read-only"),
        (memoryview(masks_of(4))[::2], keys_of(2), ValueError, "masks must be contiguous"),
        (memoryview(masks_of(4))[::-1], keys_of(4), ValueError, "masks must be contiguous"),
        (masks_of(2), memoryview(keys_of(4))[::2], ValueError, "out must be contiguous"),
        (shifted(masks_of(2)), keys_of(2), ValueError, "masks must be aligned to 8 bytes"),
        (masks_of(2), shifted(keys_of(2)), ValueError, "out must be aligned to 4 bytes"),
        ([HAND], keys_of(1), TypeError, "bytes-like object is required, not 'list'"),
    ],
)
def test_mismatched_buffers_are_refused_untouched(rank_batch, masks, out, error, cause):
    with pytest.raises(error, match=cause):
        rank_batch(masks, out)
    assert not any(bytes(out))


def test_buffers_may_touch_but_not_overlap():
    for start in range(0, 49, 4):
        memory = memoryview(bytearray(16) + masks_of(4).tobytes() + bytearray(16))
        masks, out = memory[16:48].cast("Q"), memory[start : start + 16].cast("I")
        if start in (0, 48):
            rank5_batch(masks, out)
            assert list(out) == [rank5(HAND)] * 4
        else:
            with pytest.raises(ValueError, match="masks and out overlap"):
                rank5_batch(masks, out)
        assert list(masks) == [HAND] * 4


def test_buffers_are_let_go_after_a_refusal():
    masks, out = array("Q", [0]), keys_of(1)
    with pytest.raises(TypeError):
        rank5_batch(masks, None)
    with pytest.raises(ValueError, match="expected 5 cards"):
        rank5_batch(masks, out)
    # An array can't be resized while its buffer is held.
    del masks[0], out[0]
    assert (len(masks), len(out)) == (0, 0)


def another_thread_runs_during(work, patience_s):
    gate, ran = threading.Lock(), []
    thread = threading.Thread(target=lambda: ran.append(gate.acquire()))
    interval_s = sys.getswitchinterval()
    # With no forced switches, the other thread runs only if `work` gives up the GIL.
    sys.setswitchinterval(1000)
    try:
        with gate:
            thread.start()
        deadline_s = time.monotonic() + patience_s
        while not ran and time.monotonic() < deadline_s:
            work()
        return bool(ran)
    finally:
        sys.setswitchinterval(interval_s)
        thread.join()


@each_size
def test_a_batch_releases_the_gil(size, rank_one, rank_batch):
    masks, out = array("Q", [mask_of(DECK[:size])]) * 100_000, keys_of(100_000)
    assert not another_thread_runs_during(lambda: rank_one(masks[0]), patience_s=0.05)
    assert another_thread_runs_during(lambda: rank_batch(masks, out), patience_s=30)


def test_a_path_can_be_forced(path):
    assert current_path() == path


def test_the_fastest_path_is_the_default():
    assert current_path() == paths()[0]


def test_the_paths_are_those_that_the_cpu_has():
    flags = (
        set(Path("/proc/cpuinfo").read_text().split()) if platform.machine() == "x86_64" else set()
    )
    needs = {"avx512": {"avx512f", "avx512bw"}, "avx2": {"avx2"}, "portable": set()}
    assert paths() == tuple(name for name, needed in needs.items() if needed <= flags)


def test_a_path_that_the_cpu_lacks_cannot_be_forced():
    before = current_path()
    for name in {"avx512", "avx2", "abacus", "", "portable\0", "\ud800"} - set(paths()):
        with pytest.raises(ValueError, match=r"this CPU has no path .*; it has .*'portable'"):
            use_path(name)
    with pytest.raises(TypeError, match="a path's name is a str"):
        use_path(0)
    assert current_path() == before
