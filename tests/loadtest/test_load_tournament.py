"""`cardroom loadtest --tournament`, as a user runs it. No timing is held to a limit."""

import json
import subprocess

import pytest
from typer.testing import CliRunner

from cardroom_cli.main import build_app
from cardroom_loadtest.load.tournament import summary
from cardroom_loadtest.load.tournament.entrant import Stay
from cardroom_loadtest.load.tournament.run import move_waits_s
from tests.harness.commands import CARDROOM, environment

ARGUMENTS = "--tournament osphe --players 17 --think-ms 0 --setting hand_pause_ms=100 --json"


@pytest.fixture(scope="module")
def result():
    done = subprocess.run(
        [CARDROOM, "loadtest", *ARGUMENTS.split()],
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def test_everyone_is_placed_and_the_pool_is_paid(result):
    assert (result["entrants"], result["placed"]) == (17, 17)
    assert result["pool_cents"] == result["paid_cents"] == 17_000
    assert (result["errors"], result["ledger_balanced"]) == (0, True)
    assert 0 < result["p50_ms"] <= result["p99_ms"] <= result["max_ms"]
    assert result["dealt_in_s"] > 0
    assert result["table_changes"] > 0
    assert "170 chips, of a pool of 170 chips" in summary.in_words(result)


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ({"placed": 16}, "Not every entrant"),
        ({"paid_cents": 16_999}, "don't add up"),
        ({"errors": 1, "errors_by_kind": {"the tournament stalled": 1}}, "stalled"),
        ({"ledger_faults": ["The escrow is not empty."]}, "escrow"),
    ],
)
def test_a_mishap_fails_the_run(result, mishap, words):
    assert summary.has_failed(result | mishap)
    assert words in " ".join(summary.warnings(result | mishap))


def test_a_wait_runs_from_the_players_last_hand_or_from_the_end_of_the_round():
    stays = [[Stay(0, 10), Stay(15)], [Stay(0, 14), Stay(16)], [Stay(0, 12)]]
    assert move_waits_s(stays, by_rounds=False) == [5, 2]
    assert move_waits_s(stays, by_rounds=True) == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--tournament mixed", "mixed"),
        ("--tournament osphe --players 1", "--players"),
        ("--tournament osphe --tables 5", "--tables"),
        ("--players 9", "beside --tournament"),
    ],
)
def test_a_bad_flag_is_named(arguments, words):
    result = CliRunner().invoke(build_app(["loadtest"]), ["loadtest", *arguments.split()])
    assert result.exit_code == 2
    assert words in result.output
