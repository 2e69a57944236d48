"""Looking after players and their chips, from the command line."""

import asyncio
import time

import pytest

from cardroom_proto.v1.chat_pb2 import ChatMessage
from tests.accounts.images import plain
from tests.accounts.phones import new_key, refused
from tests.admin.play import GRANT_CENTS, finish_and_leave, mid_hand
from tests.harness import eventually


async def test_a_report_is_read_acted_on_and_dismissed(admin, connect, tmp_path):
    ann, bob = await connect(), await connect(name="[red]Rude[/] 陳")
    await bob.account.upload_picture(plain())
    said = ChatMessage(text="You are all pigs", sent_at_ms=2**62)
    said.sender.player_id = bob.player_id
    await ann.players.report(bob.player_id, "name", "Look at it", lines=[said])

    [row] = (await admin.text("find", "rude[/")).splitlines()[1:]
    assert row.startswith(bob.player_id)
    assert row.endswith("[red]Rude[/] 陳")
    shown = await admin.text("reports", bob.player_id)
    assert all(text in shown for text in (ann.player_id, "Look at it", "You are all pigs"))
    await admin("player", bob.player_id, "--save-picture", tmp_path / "bob.webp")
    assert (tmp_path / "bob.webp").read_bytes()[8:12] == b"WEBP"

    await admin("reset", bob.player_id, "--name", "--picture")
    profile = (await bob.account.get()).profile
    assert "Rude" not in profile.display_name
    assert not profile.picture_id
    await admin("dismiss", shown.split()[1])
    [filed] = (await admin("reports", bob.player_id, "--all"))["reports"]
    assert (filed["dismissed"], filed["report"]["kind"]) == (True, "KIND_NAME")
    assert await admin.text("reports", bob.player_id) == "There are no reports.\n"


async def test_a_silenced_player_plays_on_but_cannot_chat(admin, connect):
    bob = await connect()
    table = await mid_hand(bob)
    until_ms = (await admin("silence", bob.player_id, "--for", "2h"))["player"]["silenced_until_ms"]
    assert until_ms / 1000 == pytest.approx(time.time() + 7_200, abs=120)
    with refused("SILENCED"):
        await table.say("Hello")
    await admin("unsilence", bob.player_id)
    await table.say("Sorry")
    await finish_and_leave(bob, table)


async def test_a_banned_player_is_put_out_told_why_and_let_back(admin, connect):
    bob = await connect()
    assert "Collusion" in await admin.text("ban", bob.player_id, "--reason", "Collusion")

    async def is_put_out():
        [outcome] = await asyncio.gather(bob.wallet.balance(), return_exceptions=True)
        return getattr(outcome, "reason", "") in ("SESSION_REVOKED", "BANNED")

    await eventually(is_put_out)
    with refused("BANNED", ban_reason="Collusion"):
        await connect(device_key=bob.device_key)
    await admin("unban", bob.player_id)
    back = await connect(device_key=bob.device_key)
    assert back.player_id == bob.player_id
    assert (await back.wallet.balance()).available_cents == GRANT_CENTS


async def test_chips_move_once_for_a_key_and_every_attempt_is_on_record(admin, connect):
    ann, key = await connect(), new_key()
    credit = ("credit", ann.player_id, "1,200.5", "--reason", "Prize", "--key", key)
    for _repeat in range(2):
        assert (await admin(*credit))["balance"]["available_cents"] == GRANT_CENTS + 120_050
    debit = ("debit", ann.player_id, "--reason", "Fee", "--operator", "陳")
    assert "KEY_REUSED" in await admin.complaint(*debit, "5", "--key", key)
    assert "INSUFFICIENT_CHIPS" in await admin.complaint(*debit, "99999")
    assert "11,195.50 chips available" in await admin.text(*debit, "5")

    assert (await ann.wallet.balance()).available_cents == GRANT_CENTS + 119_550
    lines = (await admin("statement", ann.player_id, "--limit", 2))["lines"]
    assert [(it["change_cents"], it["reason"]) for it in lines] == [
        (-500, "Fee"),
        (120_050, "Prize"),
    ]
    assert "+1,200.50" in await admin.text("statement", ann.player_id)
    actions = (await admin("actions", ann.player_id))["actions"]
    assert [(it["command"], it["outcome"]) for it in actions] == [
        *(("debit", outcome) for outcome in ("OK", "INSUFFICIENT_CHIPS", "KEY_REUSED")),
        *[("credit", "OK")] * 2,
    ]
    assert actions[0]["operator"] == "陳"
    assert actions[-1]["arguments"] == {"chips": "1,200.50", "reason": "Prize", "key": key}


async def test_a_credit_that_gets_no_answer_says_how_to_repeat_it(admin, connect, stack):
    ann = await connect()
    credit = ("credit", ann.player_id, "5", "--reason", "Prize")
    await stack.freeze("ledger")
    try:
        complaint = await admin.complaint(*credit)
    finally:
        await stack.thaw("ledger")
    assert complaint.startswith(f"No answer from ledger at {stack.address('ledger')}")
    again = await admin(*credit, *complaint.split()[-2:])
    assert again["balance"]["available_cents"] == GRANT_CENTS + 500


async def test_nothing_is_done_that_cannot_be_recorded(admin, connect, stack):
    ann = await connect()
    await stack.stop("accounts")
    try:
        complaint, _ = await asyncio.gather(
            admin.complaint("credit", ann.player_id, "5", "--reason", "Prize"),
            admin("maintenance", "off", "--unrecorded", "--operator", "night shift"),
        )
    finally:
        await stack.start("accounts")
    assert complaint.endswith("Nothing was done, since it could not be recorded.")
    assert (await ann.wallet.balance()).available_cents == GRANT_CENTS
    assert stack.logs("table-osphe", "operator_action")[-1]["operator"] == "night shift"


async def test_load_test_players_go_with_their_chips_once_they_have_left(admin, connect):
    ann = await connect()
    seated, *idle = [await connect(load_test=True) for _ in range(3)]
    table = await mid_hand(seated)
    assert await admin("remove-load-test-players", status=1) == {"removed": 2, "kept": 1}
    await finish_and_leave(seated, table)
    assert await admin("remove-load-test-players") == {"removed": 1, "kept": 0}
    for gone in (seated, idle[0]):
        assert (await admin("statement", gone.player_id))["balance"]["available_cents"] == 0
    assert (await admin("player", seated.player_id))["player"]["account"]["profile"]["deleted"]
    assert (await ann.wallet.balance()).available_cents == GRANT_CENTS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("credit", "a", "1.234", "--reason", "Why"), "'1.234' is not an amount of chips"),
        (("debit", "a", "0", "--reason", "Why"), "more than 0"),
        (("credit", "a", "1", "--reason", "Why", "--key", ""), "`idempotency_key` must be"),
        (("silence", "a", "--for", "soon"), "such as 30m"),
        (("reset", "a"), "--name, --picture or both"),
        (("ban", "0" * 24, "--reason", "Why"), "There is no such player."),
        (("find", "caf\udce9"), "is not UTF-8 text"),
        (("tables", "--game", "snap"), "This room hosts big_two, osphe, and not 'snap'."),
        (("table", "nonsense"), "There is no such table."),
    ],
)
async def test_a_mistake_gets_one_line_that_names_it(admin, arguments, cause):
    assert cause in await admin.complaint(*arguments)
