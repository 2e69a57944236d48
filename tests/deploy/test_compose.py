import asyncio
import json
import os
import stat
import sys
import tomllib
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa
import yaml

from cardroom_games import registry
from cardroom_room.settings import Settings
from cardroom_room.topology import GATEWAY, table_service
from cardroom_runtime.config.startup import listen_on
from cardroom_runtime.process.health import serve_metrics_port
from cardroom_runtime.sql.migrations import migrate_service
from cardroom_supervisor.room.private import GivenSettings
from cardroom_supervisor.servers.nats_server import find_nats_server
from cardroom_supervisor.settings import PREFIX, SERVICES, load_settings, settings_class
from tests.deploy.manual import secrets_among, secrets_of
from tests.deploy.tools import DEPLOY, compose_config, make_secrets, run
from tests.harness.commands import environment
from tests.harness.tools import require


@pytest.fixture(scope="module")
def env_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("compose") / ".env"
    assert make_secrets(file).returncode == 0
    return file


@pytest.fixture(scope="module")
def project(env_file):
    done = compose_config(env_file)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def hosts(project):
    """The name of the container that runs each service."""
    commands = {host: each.get("command") or [""] for host, each in project["services"].items()}
    return {
        table_service(command[-1]) if command[1] == "table" else command[1]: host
        for host, command in commands.items()
        if command[0] == "serve"
    }


def test_secrets_are_distinct_private_and_never_overwritten(env_file, tmp_path):
    before = env_file.read_text()
    secrets = [line.partition("=")[2] for line in before.splitlines()]
    assert [len(secret) for secret in set(secrets)] == [64] * len(secrets)
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600
    assert make_secrets(env_file).returncode == 0
    assert env_file.read_text() == before
    older = [line for line in before.splitlines() if not line.startswith("DATABASE_PASSWORD")]
    (tmp_path / ".env").write_text("\n".join(older))
    assert make_secrets(tmp_path / ".env").returncode == 0
    *kept, added = (tmp_path / ".env").read_text().splitlines()
    assert (kept, added.partition("=")[0]) == (older, "DATABASE_PASSWORD")


def test_no_secret_has_a_default(env_file, tmp_path):
    lines = env_file.read_text().splitlines()
    for missing in lines:
        (tmp_path / ".env").write_text("\n".join(line for line in lines if line != missing))
        done = compose_config(tmp_path / ".env")
        assert done.returncode != 0
        assert missing.partition("=")[0] in done.stderr
        assert "make_secrets.sh" in done.stderr


def test_every_variable_is_a_setting(project):
    fields = {name for service in SERVICES for name in settings_class(service).model_fields}
    known = {PREFIX + name.upper() for name in (*fields, "config")}
    given = {name for each in project["services"].values() for name in each.get("environment", ())}
    assert {name for name in given if name.startswith(PREFIX)} - known == set()


def test_each_service_runs_where_the_others_and_prometheus_look_for_it(project, hosts, monkeypatch):
    [job] = yaml.safe_load((DEPLOY / "compose/prometheus.yml").read_text())["scrape_configs"]
    scraped = {each["labels"]["service"]: each["targets"] for each in job["static_configs"]}
    assert job["job_name"] == "cardroom"
    assert scraped.keys() == hosts.keys()
    for service, host in hosts.items():
        variables = project["services"][host]["environment"]
        given = {name: value for name, value in variables.items() if value is not None}
        given["CARDROOM_CONFIG"] = str(DEPLOY / "compose/room.toml")
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", given)
            settings = load_settings(Settings)
        assert set(settings.games) == set(registry.names())
        assert set(settings.service_names()) == hosts.keys()
        assert scraped[service] == [f"{host}:{settings.metrics_port}"]
        if service != GATEWAY:
            assert settings.address(service) == f"{host}:{settings.listen_port}"


def test_services_wait_for_the_migration_and_all_have_health_checks(project, hosts):
    services = project["services"]
    waits = {services[host]["depends_on"]["migrate"]["condition"] for host in hosts.values()}
    assert waits == {"service_completed_successfully"}
    assert {host for host in services if "healthcheck" not in services[host]} == {
        "migrate",
        "admin",
        "backups",
        "database-role",
    }


def test_only_loopback_is_published_and_every_mounted_file_exists(project):
    services = project["services"].values()
    assert {port["host_ip"] for each in services for port in each.get("ports", ())} == {"127.0.0.1"}
    mounts = [mount for each in services for mount in each.get("volumes", ())]
    sources = {Path(mount["source"]) for mount in mounts if mount["type"] == "bind"}
    assert {source for source in sources if not source.exists()} == set()


def test_opening_the_room_to_players_does_not_open_the_server_api(env_file, tmp_path):
    (tmp_path / ".env").write_text(env_file.read_text() + "PUBLISH_ON=0.0.0.0\n")
    services = json.loads(compose_config(tmp_path / ".env").stdout)["services"]
    published = {
        name: {(port["host_ip"], port["target"]) for port in services[name]["ports"]}
        for name in (GATEWAY, "backoffice")
    }
    assert published == {
        GATEWAY: {("0.0.0.0", 8080), ("0.0.0.0", 8081)},
        "backoffice": {("127.0.0.1", 8170), ("127.0.0.1", 8171)},
    }


@pytest.mark.parametrize(("failing", "status"), [([], 0), (["database"], 1)])
async def test_the_health_check_tells_readiness(project, failing, status):
    ledger = project["services"]["ledger"]
    _, _, flag, code = ledger["healthcheck"]["test"]
    listener = listen_on("127.0.0.1", 0)
    usual = ledger["environment"]["CARDROOM_METRICS_PORT"]
    assert f"127.0.0.1:{usual}" in code
    code = code.replace(usual, str(listener.getsockname()[1]))
    with serve_metrics_port(listener, {"/livez": list, "/readyz": lambda: failing}):
        done = await asyncio.to_thread(run, sys.executable, flag, code)
    assert (done.returncode, done.stderr) == (status, "")


def test_nats_takes_its_file_which_has_the_services_token(project, tmp_path):
    content = project["configs"]["nats"]["content"]
    assert project["services"]["ledger"]["environment"]["CARDROOM_NATS_TOKEN"] in content
    (tmp_path / "nats.conf").write_text(content)
    server = find_nats_server(os.environ.get("CARDROOM_NATS_SERVER_PATH"))
    done = run(server, "-t", "--config", tmp_path / "nats.conf")
    assert done.returncode == 0, done.stderr


def test_each_process_has_only_its_own_secrets_and_volumes(project, hosts):
    services = project["services"]
    for host in (*hosts.values(), "admin", "migrate", "backups"):
        assert secrets_among(services[host]["environment"]) == secrets_of(host), host
    superusers = services["postgresql"]["environment"]["POSTGRES_PASSWORD"]
    told = {host for host in services if superusers in json.dumps(services[host])}
    assert told == {"postgresql", "database-role"}
    mounts = [mount for host in hosts.values() for mount in services[host]["volumes"]]
    assert {Path(mount["source"]).name for mount in mounts} == {"room.toml", "brand"}
    folder = {"/etc/cardroom/brand"}
    branded = {h for h in hosts.values() if folder & {m["target"] for m in services[h]["volumes"]}}
    assert branded == {"gateway", "accounts"}


def test_those_that_call_each_other_share_a_network(project, hosts):
    services = project["services"]

    def reaching(callee):
        networks = services[callee]["networks"].keys()
        return {host for host in services if networks & services[host]["networks"].keys()}

    backends = set(hosts.values()) - {GATEWAY}
    tools = {"admin", "migrate", "backups", "database-role"}
    assert reaching("postgresql") == {*backends, *tools, "postgresql"}
    for host in (*hosts.values(), "nats"):
        assert reaching(host) >= {*hosts.values(), "admin", "prometheus"}
    assert reaching("alertmanager") == {"alertmanager", "prometheus", "grafana"}


def test_the_gateway_trusts_the_address_of_its_one_bridge(project):
    [network] = project["services"][GATEWAY]["networks"]
    [subnet] = project["networks"][network]["ipam"]["config"]
    settings = tomllib.loads((DEPLOY / "compose/room.toml").read_text())
    assert settings["trusted_proxies"] == [subnet["gateway"]]


def test_the_services_role_takes_over_the_superusers_tables_but_not_its_powers(
    project, postgresql, tmp_path
):
    superusers = sa.make_url(postgresql.fresh_url())
    given = sa.make_url(project["services"]["ledger"]["environment"]["CARDROOM_DATABASE_URL"])
    own = superusers.set(username=given.username, password=given.password)
    superusers, own = (url.render_as_string(hide_password=False) for url in (superusers, own))
    migrate_service(GivenSettings(data_dir=tmp_path, database_url=superusers), "ledger")
    password = project["services"]["database-role"]["environment"]["DATABASE_PASSWORD"]
    for _start in range(2):
        script = ("--no-psqlrc", "--file", DEPLOY / "compose/database_role.sql")
        variables = environment(DATABASE_PASSWORD=password)
        done = run(require("psql"), *script, superusers, env=variables)
        assert done.returncode == 0, done.stderr
    for service in ("ledger", "accounts"):
        migrate_service(GivenSettings(data_dir=tmp_path, database_url=own), service)
    with psycopg.connect(own) as sql:
        owners = "SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'ledger'"
        assert sql.execute(owners).fetchall() == [(given.username,)]
        assert sql.execute("SHOW is_superuser").fetchone() == ("off",)


@pytest.mark.parametrize("is_named", [False, True])
def test_alerts_go_where_the_env_file_says(env_file, tmp_path, is_named):
    password = 'a "b": #c\\d'
    named = f"""
ALERT_EMAIL=ann@cards.example
ALERT_SMTP_SERVER=mail.cards.example:587
ALERT_SMTP_FROM=alerts@cards.example
ALERT_SMTP_USERNAME=alerts
ALERT_SMTP_PASSWORD='{password}'
ALERT_SLACK_URL=https://slack.cards.example/a
ALERT_WEBHOOK_URL=https://hooks.cards.example/b?c=d
"""
    (tmp_path / ".env").write_text(env_file.read_text() + (named if is_named else ""))
    done = compose_config(tmp_path / ".env")
    assert done.stderr == ""
    project = json.loads(done.stdout)
    content = project["configs"]["alertmanager"]["content"]
    done = run(require("amtool"), "check-config", input=content)
    assert done.returncode == 0, done.stdout + done.stderr
    loaded = yaml.safe_load(content)
    places = {
        "email_configs": [{"to": "ann@cards.example"}],
        "slack_configs": [{"api_url": "https://slack.cards.example/a"}],
        "webhook_configs": [{"url": "https://hooks.cards.example/b?c=d"}],
    }
    assert loaded["receivers"] == [{"name": "operator", **(places if is_named else {})}]
    assert loaded["global"]["smtp_auth_password"] == (password if is_named else "")
    alerting = yaml.safe_load((DEPLOY / "compose/prometheus.yml").read_text())["alerting"]
    [port] = project["services"]["alertmanager"]["ports"]
    targets = alerting["alertmanagers"][0]["static_configs"][0]["targets"]
    assert targets == [f"alertmanager:{port['target']}"]
