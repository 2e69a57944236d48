"""No step of a wall clock revives an access token, or keeps players from signing in."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from cardroom_proto.refusals import Refusal
from cardroom_supervisor.processes.forking import Forker
from tests.accounts.phones import Room
from tests.harness import Stack, eventually

DAY_S = 86_400
BOTH = ("accounts", "gateway")


@pytest.fixture(scope="module")
def forker():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent / "stepped_clock"), os.pathsep)
        with closing(Forker()) as forker:
            yield forker


@pytest.fixture
def set_clock(tmp_path, monkeypatch):
    def set_clock(ahead_s, services=BOTH):
        for service in services:
            (tmp_path / "draft").write_text(str(ahead_s))
            (tmp_path / "draft").replace(tmp_path / service)

    set_clock(0)
    monkeypatch.setenv("CLOCK_STEPS", str(tmp_path))
    return set_clock


@pytest.fixture
async def room(set_clock, database, forker):
    async with Stack([*BOTH, "ledger"], database=database, forker=forker) as stack:
        yield Room(stack)


async def verdict(room, phone):
    """The gateway's own, since the ledger knows nothing of sessions."""
    headers = (("authorization", f"Bearer {phone.session.access_token}"),)
    try:
        await Room(room.stack, process="gateway").call("GetBalance", headers)
    except Refusal as refusal:
        return refusal.reason
    return "OK"


async def until_verdict(room, phone, wanted):
    async def is_reached():
        return await verdict(room, phone) == wanted

    await eventually(is_reached)


async def revoked_guest(room):
    phone = await eventually(room.guest)
    await phone.call("DeleteAccount", player_id=phone.player_id)
    await until_verdict(room, phone, "SESSION_REVOKED")
    return phone


async def restart(room, set_clock, ahead_s):
    for service in BOTH:
        await room.stack.kill(service)
    set_clock(ahead_s)
    for service in BOTH:
        await room.stack.start(service)


async def test_a_step_forward_and_back_revives_no_token_even_after_a_restart(room, set_clock):
    old, revoked = await room.guest(), await revoked_guest(room)
    set_clock(DAY_S)
    await until_verdict(room, old, "TOKEN_EXPIRED")
    revoked_meanwhile = await revoked_guest(room)  # at which the gateway forgets the first
    set_clock(0)
    assert [await verdict(room, each) for each in (old, revoked)] == ["TOKEN_EXPIRED"] * 2
    assert await verdict(room, await old.sign_in()) == "OK"

    revoked_afterwards = await revoked_guest(room)
    await revoked_guest(room)
    for phone in (revoked_meanwhile, revoked_afterwards):
        assert await verdict(room, phone) == "SESSION_REVOKED"

    await restart(room, set_clock, 0)
    await until_verdict(room, await eventually(old.sign_in), "OK")
    for phone in (old, revoked, revoked_meanwhile, revoked_afterwards):
        assert await verdict(room, phone) in ("TOKEN_EXPIRED", "SESSION_REVOKED")


async def test_tokens_outlast_a_restart_unless_the_clock_went_back_meanwhile(room, set_clock):
    phone = await room.guest()
    await restart(room, set_clock, 0)
    await until_verdict(room, phone, "OK")
    await restart(room, set_clock, -DAY_S)
    await until_verdict(room, phone, "TOKEN_EXPIRED")
    await until_verdict(room, await eventually(phone.sign_in), "OK")


async def test_a_gateway_whose_own_clock_is_wrong_locks_nobody_out(room, set_clock):
    phone = await room.guest()
    set_clock(DAY_S, ["gateway"])
    assert await verdict(room, phone) == "OK"
    await room.stack.restart("gateway")
    await until_verdict(room, phone, "TOKEN_EXPIRED")
    await until_verdict(room, await phone.sign_in(), "OK")
