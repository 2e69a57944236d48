"""`cardroom loadtest` with a private room, as a user runs it. No timing is held to a limit."""

import json
import subprocess
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from cardroom_cli.main import build_app
from cardroom_loadtest.load.results import report, summary
from tests.harness.commands import CARDROOM, environment

ARGUMENTS = """
    --tables 10 --think-ms 100 --seconds 4 --warm-up-s 0
    --spectators 4 --reconnects-per-s 4 --rankings-per-s 10
    --stall-ms 30000 --setting hand_pause_ms=100 --json --report report.html
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("loadtest")


@pytest.fixture(scope="module")
def done(folder):
    (folder / "scratch").mkdir()
    done = subprocess.run(
        [CARDROOM, "loadtest", *ARGUMENTS.split()],
        cwd=folder,
        env=environment(TMPDIR=folder / "scratch"),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def result(done):
    return json.loads(done.stdout)


def test_hands_are_played_without_a_fault(result):
    assert (result["tables"], result["matched_tables"], result["connections"]) == (10, 2, 44)
    assert (result["errors"], result["stalled_tables"], result["ledger_balanced"]) == (0, 0, True)
    assert result["moves_per_s"] == pytest.approx(result["moves"] / result["seconds"], rel=0.02)
    assert result["hands_per_s"] > 0
    assert result["ranked_players"] > 0
    assert 0 < result["p50_ms"] <= result["p99_ms"] <= result["max_ms"]
    assert result["all_seats_p50_ms"] > 0


def test_the_optional_load_happens(result):
    assert result["spectator_updates"] > 0
    assert result["reconnects"] > 0
    assert result["rankings_per_s"] > 0


def test_every_server_process_is_measured(result):
    processes = result["processes"]
    assert set(processes) == {
        *("nats", "gateway", "accounts", "ledger", "leaderboard", "lobby"),
        *("matchmaking", "tournament", "backoffice", "table-big_two"),
    }
    parts_us = sum(usage["cpu_us_per_move"] for usage in processes.values())
    assert result["server_cpu_us_per_move"] == pytest.approx(parts_us, abs=1)
    assert parts_us > 0
    assert all(usage["memory_mib"] > 1 for usage in processes.values())
    assert result["disk_bytes_per_hand"] > 0


def test_progress_is_shown_and_no_data_is_left(done, folder):
    assert "Signing in 44 players" in done.stderr
    assert "moves/s" in done.stderr
    assert not list((folder / "scratch").iterdir())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_report_has_the_figures_and_plots(result, folder):
    page = Page((folder / "report.html").read_text())
    assert page.tags.count("svg") == 6
    assert "10 tables of Big Two, 44 WebSocket connections" in page.text
    assert summary.shown(result["p99_ms"], "ms") in page.text


def test_a_long_run_tells_each_processs_growth(result):
    assert {usage["memory_mib_per_min"] for usage in result["processes"].values()} == {None}
    processes = {"ledger": {"memory_mib_per_min": 1.5}, "lobby": {"memory_mib_per_min": -0.25}}
    soak = result | {"server_memory_mib_per_min": 1.25, "processes": processes}
    assert "ledger +1.50, lobby -0.25" in summary.in_words(soak)


def test_a_rooms_words_stay_text_in_the_report(result):
    words = "act: <script>alert(1)</script>"
    page = Page(report.page(result | {"errors": 2, "errors_by_kind": {words: 2}}))
    assert "script" not in page.tags
    assert f"2 × {words}" in page.text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--tables 0", "--tables"),
        ("--people-per-table 0", "--people-per-table"),
        ("--people-per-table 5", "at most 4 chairs"),
        ("--people-per-table 1 --matched-share 0.5", "the lobby seats every table"),
        ("--seconds inf", "must be a number"),
        ("--game bridge", "is not one of big_two"),
        ("--setting hand_pause_ms", "is not NAME=VALUE"),
        ("--report missing/report.html", "No such file"),
        ("--tables 10000000 --processes 1", "this test needs"),
        ("--target-grpc 127.0.0.1:1", "beside --target"),
    ],
)
def test_bad_flags_are_named_before_anything_starts(arguments, complaint):
    arguments = ["loadtest", *arguments.split()]
    outcome = CliRunner().invoke(build_app(arguments), arguments, env={"COLUMNS": "200"})
    assert outcome.exit_code == 2
    assert complaint in outcome.stderr
