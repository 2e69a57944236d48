"""`cardroom chaos`, run as a user would run it."""

import asyncio
import json
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import fields
from pathlib import Path

import psutil
import pytest
from typer.testing import CliRunner

from cardroom_cli.main import build_app
from cardroom_games import registry
from cardroom_loadtest.chaos import run
from cardroom_loadtest.chaos.report import Report
from cardroom_loadtest.chaos.schedule import PARTITIONS, SQLITE, Kind, draw_schedule
from cardroom_runtime.config.startup import StartupError
from tests.harness import eventually
from tests.harness.commands import CARDROOM, environment, is_gone

IN_BACKGROUND = ("sh", "-c", 'trap "" INT; exec "$@"', "sh")  # such a job ignores SIGINT
DEAF_RUN = """
import asyncio, signal
from cardroom_loadtest.chaos import run

async def deaf():
    signal.raise_signal(signal.SIGINT)
    for _ in range(2):
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            print("cancelled")

async def work():
    async with asyncio.TaskGroup() as group:  # it passes on only one cancel
        group.create_task(deaf())

try:
    run._run_until_interrupted(work())
except KeyboardInterrupt:
    print("interrupted")
"""
ONLY_ACROSS_A_NETWORK = {*PARTITIONS, Kind.LOSE_PACKETS, Kind.FAILOVER}
NOTHING_LOST = {
    "passed": True,
    "lost_moves": 0,
    "missettled_hands": 0,
    "mispaid_tournaments": 0,
    "stuck_tables": 0,
    "leaked_holds": 0,
    "ledger_balanced": True,
    "boards_match": True,
    "crashes": 0,
    "timeouts": 0,
    "unexpected_refusals": 0,
    "logged_errors": {},
}


@contextmanager
def running_chaos(*arguments):
    """Afterwards, no file and no process of the run's may be left."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)  # PostgreSQL may run as another user
        with subprocess.Popen(
            [*IN_BACKGROUND, CARDROOM, "chaos", *map(str, arguments)],
            env=environment(TMPDIR=scratch),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()
        assert list(Path(scratch).iterdir()) == []
        assert [each for each in psutil.process_iter() if uses(each, scratch)] == []


def uses(process, scratch):
    with suppress(psutil.Error):
        return not is_gone(process) and process.environ().get("TMPDIR") == scratch
    return False


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("database", "seed"), [("sqlite", 1), ("postgresql", 2)])
def test_a_short_run_strikes_every_service_and_loses_nothing(database, seed, tmp_path):
    pace = ("--seconds", 12, "--faults", 15, "--tables", 5, "--seed", seed)
    with running_chaos(*pace, "--database", database, "--logs", tmp_path, "--json") as process:
        stdout, stderr = process.communicate()
    assert process.returncode == 0, stdout + stderr
    report = json.loads(stdout)
    assert {name: report[name] for name in NOTHING_LOST} == NOTHING_LOST, stdout + stderr
    assert report["faults"] == len(report["faults_by_target"]) == 15
    assert any(target.startswith("tournament") for target in report["faults_by_target"])
    assert report["tournaments"] >= 2
    assert set(report["hands_by_game"]) == set(registry.names())
    assert report["acked_moves"] > report["hands"] >= 5
    assert 0 < report["moves_under_faults"] < report["acked_moves"]
    logs = "".join(path.read_text() for path in tmp_path.iterdir())
    services = 14 if database == "sqlite" else 26
    assert logs.count('"serving"') > services


@pytest.mark.timeout(600)
def test_a_short_run_across_a_network_fails_over_and_loses_nothing(tmp_path):
    pace = ("--seconds", 4, "--faults", 11, "--game", "osphe", "--tables", 2, "--seed", 431)
    with running_chaos("--network", *pace, "--logs", tmp_path, "--json") as process:
        stdout, stderr = process.communicate()
    assert process.returncode == 0, stdout + stderr
    report = json.loads(stdout)
    assert {name: report[name] for name in NOTHING_LOST} == NOTHING_LOST, stdout + stderr
    assert (report["faults"], report["partitions"], report["failovers"]) == (11, 4, 1)
    assert {"drop_inbound", "drop_outbound", "lose_packets", "delay"} < {*report["faults_by_kind"]}
    assert report["tournaments"] >= 1
    assert 0 < report["moves_under_faults"] < report["acked_moves"]
    assert "selected new timeline ID: 2" in (tmp_path / "postgresql-2.log").read_text()


def test_a_crash_fails_a_run_that_loses_nothing():
    with running_chaos("--seconds", 2, "--faults", 0, "--game", "osphe", "--tables", 1) as process:
        while "Every fault is mended" not in (line := process.stderr.readline()):
            assert line
        [lobby] = (
            child
            for child in psutil.Process(process.pid).children(recursive=True)
            if any(file.path.endswith("/lobby.sqlite3") for file in child.open_files())
        )
        lobby.kill()
        stdout, _ = process.communicate()
    assert process.returncode == 1
    assert stdout.endswith("lobby crashed: it was ended by signal 9.\nFAILED: 1 process failure.\n")


@pytest.mark.parametrize(
    ("mishap", "verdict"),
    [
        ({}, "Nothing was lost."),
        ({"timeouts": 2}, "FAILED: 2 timeouts."),
        ({"unexpected_refusals": 1}, "FAILED: 1 unexpected refusal."),
        ({"logged_errors": {"ledger: traceback": 3}}, "FAILED: 3 logged errors."),
        ({"findings": ["No hand of osphe ended."]}, "FAILED: the checks above."),
    ],
)
def test_only_a_run_without_any_mishap_passes(mishap, verdict):
    blank = {field.name: field.type() for field in fields(Report)}
    report = Report(**blank | mishap)
    assert report.in_words().splitlines()[-1] == verdict
    assert json.loads(report.in_json())["passed"] is report.passed is (not mishap)


async def test_stopping_it_in_mid_run_leaves_nothing():
    with running_chaos("--seconds", 600, "--game", "osphe", "--tables", 1) as process:
        while "fault 1:" not in (line := await asyncio.to_thread(process.stderr.readline)):
            assert line
        process.send_signal(signal.SIGTERM)
        await eventually(lambda: process.poll() is not None, 90)
        assert (process.returncode, process.stdout.read()) == (128 + signal.SIGINT, "")
        assert "Traceback" not in process.stderr.read()


def test_stopping_ends_a_task_that_swallows_its_first_cancel():
    done = subprocess.run([sys.executable, "-c", DEAF_RUN], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["cancelled", "cancelled", "interrupted"], "")


def test_a_room_that_does_not_recover_gets_one_sentence(monkeypatch):
    async def fail(*_):
        raise ExceptionGroup("", [ExceptionGroup("", [StartupError("ledger is gone.")])])

    monkeypatch.setattr(run, "_on_loopback", lambda _: nullcontext(run._Site(None, [], None)))
    monkeypatch.setattr(run, "_play_and_check", fail)
    with pytest.raises(StartupError, match=r"^The room did not recover\. ledger is gone\.$"):
        run.run(run.Plan(1, 1, 0, 1, ["osphe"], "sqlite"), print)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--seconds", "0"], "--seconds"),
        (["--game", "snap"], "snap"),
        (["--tables", "2"], "5 games need a table each"),
        (["--seconds", "1", "--faults", "99"], "at most 10"),
        (["--database", "paper"], "paper"),
        (["--network", "--database", "sqlite"], "needs postgresql"),
    ],
)
def test_a_bad_flag_is_named(arguments, words):
    result = CliRunner().invoke(build_app(["chaos"]), ["chaos", *arguments])
    assert result.exit_code == 2
    assert words in result.output


def test_a_seed_fixes_a_schedule_that_has_every_service_and_every_kind_of_fault():
    targets = {"gateway": ["gateway", "gateway-2"], "ledger": ["ledger"], SQLITE: ["a", "b"]}
    schedule = draw_schedule(7, targets, 30, 15)
    assert schedule == draw_schedule(7, targets, 30, 15) != draw_schedule(8, targets, 30, 15)
    assert {fault.kind for fault in schedule} == set(Kind) - ONLY_ACROSS_A_NETWORK
    assert [fault.target for fault in schedule].count("ledger") == 5
    assert [int(fault.at_s // 2) for fault in schedule] == list(range(15))
