import asyncio
import os
import resource
import signal
import socket
from contextlib import ExitStack
from pathlib import Path
from shlex import quote

import psutil
import pytest

from cardroom_client import Client
from cardroom_loadtest.metrics import scrape
from cardroom_runtime.config.startup import listen_on
from cardroom_supervisor.processes.ports import LOOPBACK, reserve_ports
from cardroom_supervisor.room.private import private_stack
from tests.harness import eventually
from tests.harness.commands import CARDROOM, complaint_of, is_gone, running_up

ONE_GAME = {"CARDROOM_GAMES": "big_two"}
PROCESSES = {"nats", "gateway", "accounts", "ledger", "leaderboard", "lobby", "matchmaking"}
PROCESSES |= {"backoffice", "tournament"}
PROCESSES |= {"gateway-2", "table-big_two"}


@pytest.fixture
def port():
    with reserve_ports() as ports:
        yield ports[0]


async def stopped_by(up, signum, status):
    """It must leave nothing behind, though one of its services is frozen."""
    processes, said = up.descendants(), up.stderr()
    assert len(processes) >= len(up.status()["processes"])
    psutil.Process(up.pid("lobby")).suspend()
    up.process.send_signal(signum)
    assert await up.ended() == status
    await eventually(lambda: all(map(is_gone, processes)))
    if status == 0:
        assert up.stderr() == said
        assert not (up.data_dir / "up.json").exists()
        assert '"stopped"' in (up.data_dir / "logs" / "lobby.log").read_text()


class TestWhileRunning:
    @pytest.fixture(scope="class")
    @classmethod
    async def up(cls, tmp_path_factory):
        folder = tmp_path_factory.mktemp("a room's folder")
        (folder / "room.toml").write_text('games = ["big_two"]\nport = 1\n')
        with_few_files = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", CARDROOM)
        with reserve_ports() as ports:
            arguments = ("--config", "room.toml", "--port", ports[0], "--gateways", 2)
            async with running_up(folder, *arguments, program=with_few_files) as up:
                up.port = ports[0]
                await up.ready()
                yield up
                await stopped_by(up, signal.SIGTERM, status=0)

    def test_it_says_where_everything_is_and_keeps_logs_off_the_terminal(self, up):
        addresses = [
            f"http://{LOOPBACK}:{port} gRPC {LOOPBACK}:{port + 1} ws://{LOOPBACK}:{port}/v1/play"
            for port in (up.port, up.port + 24)
        ]
        assert up.stderr() == ""
        assert up.stdout().splitlines() == [
            f"Data is in {up.data_dir}, and logs in {up.data_dir / 'logs'}.",
            f"No SMTP server is configured, so mail goes to {up.data_dir / 'mail'}.",
            f"The server API is at http://{LOOPBACK}:{up.port + 90}, "
            f"and for gRPC at {LOOPBACK}:{up.port + 91}.",
            f"Watch the room with `cardroom admin dashboard --data {quote(str(up.data_dir))}`.",
            f"ready {' '.join(addresses)}",
        ]
        assert '"serving"' in Path(up.status()["processes"]["ledger"]["log"]).read_text()

    async def test_each_gateway_lets_players_in(self, up):
        gateways, players = up.status()["gateways"], set()
        assert [each["name"] for each in gateways] == ["gateway", "gateway-2"]
        for gateway in gateways:
            async with Client(gateway["http_url"], name="Ann", device_key="k" * 43) as client:
                assert (await client.wallet.balance()).available_cents > 0
                players.add(client.player_id)
        assert len(players) == 1

    def test_each_service_is_a_process_of_its_own_on_loopback(self, up):
        assert up.status()["pid"] == up.process.pid
        assert set(up.status()["processes"]) == PROCESSES
        assert len({up.pid(name) for name in PROCESSES}) == len(PROCESSES)
        for name in PROCESSES:
            sockets = psutil.Process(up.pid(name)).net_connections()
            hosts = {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}
            assert {host.removeprefix("::ffff:") for host in hosts} == {LOOPBACK}

    def test_a_service_takes_no_files_and_no_metrics_from_the_others(self, up):
        for name in PROCESSES - {"nats"}:
            files = [Path(file.path).name for file in psutil.Process(up.pid(name)).open_files()]
            assert {each for each in files if each.endswith((".log", ".lock"))} == {f"{name}.log"}
            samples = scrape(up.status()["processes"][name]["metrics_address"])
            has_shards = any(sample.name == "cardroom_table_shards" for sample in samples)
            assert has_shards == name.startswith("table-")

    def test_nats_needs_a_token_that_other_users_cannot_see(self, up):
        with socket.create_connection((LOOPBACK, up.port + 2), 30) as connection:
            connection.sendall(b"CONNECT {}\r\nPING\r\n")
            assert b"Authorization Violation" in connection.makefile("rb").read()
        token = (up.data_dir / "keys" / "nats_token").read_text().strip()
        assert not any(token in " ".join(process.cmdline()) for process in up.descendants())
        for path in (up.data_dir, up.data_dir / "nats.conf"):
            assert path.stat().st_mode & 0o077 == 0

    def test_the_limit_on_open_files_is_raised(self, up):
        soft, hard = psutil.Process(up.pid("gateway")).rlimit(resource.RLIMIT_NOFILE)
        assert soft == hard > 256

    def test_a_second_up_on_the_same_data_gets_one_sentence(self, up, port, tmp_path):
        before = up.status()
        said = complaint_of(CARDROOM, "up", "--data", up.data_dir, "--port", port, cwd=tmp_path)
        assert said.startswith(f"Another `cardroom up` is using {up.data_dir};")
        assert up.status() == before

    async def test_the_dead_and_the_frozen_are_restarted_and_no_others(self, up):
        before = {name: up.pid(name) for name in PROCESSES}
        frozen = psutil.Process(before["ledger"])
        frozen.suspend()
        for name in ("accounts", "nats"):
            os.kill(before[name], signal.SIGKILL)

        def restarted():
            return {name for name in PROCESSES if up.pid(name) != before[name]}

        await eventually(lambda: restarted() == {"ledger", "accounts", "nats"})
        assert is_gone(frozen)
        assert "ledger was frozen for 3 s; starting it again." in up.stderr()
        assert "accounts was ended by signal 9" in up.stderr()
        async with Client(f"{LOOPBACK}:{up.port}", name="Ann", deadline_s=90) as client:
            assert (await client.wallet.balance()).available_cents > 0
        assert restarted() == {"ledger", "accounts", "nats"}


@pytest.mark.timeout(400)
async def test_however_it_is_stopped_nothing_is_left_and_it_starts_again(tmp_path, port):
    players = set()
    for signum, status in ((signal.SIGKILL, -9), (signal.SIGINT, 0)):
        async with running_up(tmp_path, "--port", port, **ONE_GAME) as up:
            await up.ready()
            async with Client(f"{LOOPBACK}:{port}", name="Ann", device_key="k" * 43) as client:
                players.add(client.player_id)
            await stopped_by(up, signum, status)
            assert up.stderr() == ""
    assert len(players) == 1


async def test_ctrl_c_while_it_starts_leaves_nothing(tmp_path, port):
    async with running_up(tmp_path, "--port", port, **ONE_GAME) as up:
        await eventually((up.data_dir / "logs" / "ledger.log").exists, timeout_s=60)
        processes = up.descendants()
        up.process.send_signal(signal.SIGINT)
        assert (await up.ended(), up.stdout()) == (0, "")
        assert "Traceback" not in up.stderr()
        await eventually(lambda: all(map(is_gone, processes)))


@pytest.mark.parametrize("offset", [0, 2, 14], ids=["http", "nats", "a table service"])
def test_a_busy_port_gets_one_sentence(tmp_path, port, offset):
    with listen_on(LOOPBACK, port + offset):
        said = complaint_of(CARDROOM, "up", "--port", port, cwd=tmp_path)
    assert said.startswith(f"Port {port + offset} on {LOOPBACK} is in use;")


@pytest.mark.parametrize(
    ("arguments", "variables", "words"),
    [
        (["--data", "a_file"], {}, "a_file can't hold the data: it is not a folder."),
        (["--host", ""], {}, "host (CARDROOM_HOST) is not valid"),
        (["--gateways", "0"], {}, "gateways (CARDROOM_GATEWAYS) is not valid"),
        (["--hosts", "2"], {}, "--hosts 2 needs PostgreSQL"),
        ([], {"CARDROOM_METRICS_PORT": "1"}, "takes only --port"),
        ([], {"CARDROOM_NATS_SERVER_PATH": "a_file"}, "a_file, which is not a program."),
        (
            [],
            {"CARDROOM_LEDGER_AUDIT_INTERVAL_S": "-1", **ONE_GAME},
            "ledger could not start: The setting ledger_audit_interval_s",
        ),
    ],
)
def test_what_stops_it_starting_gets_one_sentence(tmp_path, port, arguments, variables, words):
    (tmp_path / "a_file").touch()
    command = (CARDROOM, "up", "--port", port, *arguments)
    assert words in complaint_of(*command, cwd=tmp_path, **variables)
    for offset in range(15):
        listen_on(LOOPBACK, port + offset).close()


async def test_a_private_stack_ignores_the_users_settings_and_leaves_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDROOM_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("CARDROOM_DATABASE_URL", "the real one")
    with ExitStack() as on_exit:
        stack = private_stack(["big_two"], forked=True)
        room = await asyncio.to_thread(on_exit.enter_context, stack)
        processes = [psutil.Process(process.pid) for process in room.processes.values()]
        async with Client(room.http_url, name="Ann") as client:
            assert (await client.wallet.balance()).available_cents > 0
    assert all(map(is_gone, processes))
    assert not room.settings.data_dir.exists()
    assert list(tmp_path.iterdir()) == []
