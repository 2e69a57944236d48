"""The chart's own commands and settings make a working room, on PostgreSQL and a NATS cluster."""

import asyncio
import json
import os
import ssl
from contextlib import closing

import pytest
import trustme

from cardroom_bots import choose
from cardroom_client import Client
from cardroom_proto.refusals import Refusal
from cardroom_supervisor.processes.process import wait_until_serving
from cardroom_supervisor.processes.process_group import ProcessGroup
from tests.deploy.pods import Pods
from tests.deploy.release import Release
from tests.harness.server_api import Studio
from tests.harness.stack import Stack
from tests.harness.waiting import eventually

TABLE = "table-big_two"
EVERY_POD = {"podSelector": {}}
QUICK = {"bot_move_ms": 0, "hand_pause_ms": 0, "ticket_bot_wait_ms": 100, "turn_time_scale": 20}


def certificates():
    authority = trustme.CA()
    issued = authority.issue_cert("cardroom.internal", "127.0.0.1")
    return {
        "ca.crt": authority.cert_pem.bytes(),
        "tls.crt": issued.cert_chain_pems[0].bytes(),
        "tls.key": issued.private_key_pem.bytes(),
    }


def values_for(settings):
    keys = ("service_key", "operator_key", "token_key", "nats_token")
    secrets = {f"CARDROOM_{name.upper()}": settings.key(name) for name in keys}
    return {
        "image": {"repository": "cardroom"},
        "natsUrl": settings.nats_url,
        "secrets": {"CARDROOM_DATABASE_URL": settings.database_url.get_secret_value(), **secrets},
        "games": ["big_two"],
        "settings": QUICK,
        "stopPauseSeconds": 4,
        "backups": {"claim": "backups"},
        "mutualTls": {"secret": "certificates"},
        "serverApi": {"enabled": True, "tlsSecret": "certificates", "clientsFrom": [EVERY_POD]},
    }


@pytest.fixture(scope="module")
def group():
    with closing(ProcessGroup()) as group:
        yield group


@pytest.fixture(scope="module")
def secrets():
    return {"certificates": certificates()}


@pytest.fixture(scope="module")
async def stack(postgresql, group, secrets, tmp_path_factory):
    """What the operator brings: the database and the bus."""
    folder = tmp_path_factory.mktemp("certificates")
    for name, content in secrets["certificates"].items():
        (folder / name).write_bytes(content)
    settings = {
        "nats_nodes": 3,
        "internal_tls_ca_file": folder / "ca.crt",
        "internal_tls_cert_file": folder / "tls.crt",
        "internal_tls_key_file": folder / "tls.key",
    }
    async with Stack([], database=postgresql, settings=settings) as stack:
        yield stack


@pytest.fixture(scope="module")
def pods(stack, group, secrets):
    pods = Pods(Release(values_for(stack.settings)), stack, group, secrets)
    status, output = pods.run("migrate")
    assert status == 0, output
    assert f"{TABLE} is at revision" in output
    started = pods.start_services()
    assert len(started) == 18
    wait_until_serving(started)
    return pods


async def admin(pods, *arguments):
    command = ("cardroom", "admin", *arguments, "--json")
    status, output = await asyncio.to_thread(pods.run, "admin", *command)
    assert status == 0, output
    return json.loads(output)


def test_every_probe_passes(pods):
    statuses = {
        (part, replica, kind): pods.probe(part, replica, kind)
        for part in pods.release.all("Service")
        for replica in (0, 1)
        for kind in ("startupProbe", "livenessProbe", "readinessProbe")
    }
    assert statuses == dict.fromkeys(statuses, 200)


async def put_a_seated_player_in_debt(pods, studio):
    """The ledger then asks the table to unseat them."""
    async with Client(pods.address("gateway", 0, "http")) as debtor:
        table = await debtor.lobby.create_table("big_two", fill_with_bots=True)
        await table.wait_for_turn()
        with pytest.raises(Refusal, match="only your friends"):  # the lobby asks accounts
            await debtor.lobby.invite_friend(table.id, "stranger")
        purchase = {"store": "web", "transactionId": "1"}
        whose = {"playerId": debtor.player_id}
        await studio.call("ShopService/GrantPurchase", **purchase, **whose, cents=100)
        spent = {"changeCents": -(await debtor.wallet.balance()).available_cents, "reason": "Spent"}
        await studio.call("LedgerOperatorService/AdjustChips", **whose, **spent, idempotencyKey="1")
        await studio.call("ShopService/ReversePurchase", **purchase)


async def test_a_hand_is_played_and_the_policies_admit_just_the_calls_that_are_made(pods, secrets):
    async with Client(pods.address("gateway", 0, "http"), name="Ada", transport="ws") as client:
        await client.lobby.games()
        await client.rankings.boards()
        assert "parties" in await client.export()  # accounts asks matchmaking
        [offer] = [
            e.tournament
            async for e in client.tournaments.listings()
            if e.tournament.terms.fee_cents
        ]
        await client.tournaments.enter(offer.id)  # its fee goes to the ledger
        table = await client.matchmaking.find_table("big_two")
        await table.wait_for_turn()
        # Table hosts call each other only to hand shards over.
        draining = pods.address(TABLE, 1, "grpc")
        await admin(pods, "drain", draining, "--wait", "60")
        await table.leave(after_hand=True)
        result = await table.play_hand(choose)
        await client.wallet.wait_for_cash_out(table.id)
        await client.account.choose_region("TW")  # accounts asks the leaderboard for the season
        async with Client(pods.address("gateway", 0, "http")) as other:
            await client.players.report(other.player_id, "chat", table_id=table.id)
    assert not result.voided
    assert any(seat.payout_cents for seat in result.seats)
    # The ledger delivers its record of this to accounts.
    await admin(pods, "credit", client.player_id, "1", "--reason", "a gift")
    await admin(pods, "audit")
    scopes = "chips_adjust,shop,room_read,boards_read"
    made = await admin(pods, "create-key", "studio", "--scope", scopes)
    trust = ssl.create_default_context(cadata=secrets["certificates"]["ca.crt"].decode())
    url = f"https://{pods.address('backoffice', 1, 'api-http')}"
    async with Studio(url, made["secret"], verify=trust) as studio:
        await put_a_seated_player_in_debt(pods, studio)
        await studio.call("LeaderboardOperatorService/ListSeasons")
        await studio.call("TableOperatorService/GetHosting", game="big_two")

    release = pods.release
    admitted = {
        (caller, part, port)
        for part in release.all("Service").keys() - {"gateway"}
        for port in [release.port(part, "grpc")]
        for caller in release.admitted(part, port) - {"admin"}
    }

    def calls_are_those_admitted():
        assert pods.connections() == admitted
        return True

    await eventually(calls_are_those_admitted)


def test_the_scheduled_job_takes_a_backup(pods, stack):
    status, output = pods.run("backups")
    assert status == 0, output
    assert len(list(stack.data_dir.glob("pods/backups-*/backups/room-*.zip"))) == 1


def test_no_pod_lacked_a_key_and_made_its_own(pods, stack):
    assert list(stack.data_dir.glob("pods/*/var/lib/cardroom"))
    assert list(stack.data_dir.glob("pods/*/var/lib/cardroom/keys/*")) == []


async def test_a_pod_that_is_told_to_stop_is_unready_but_alive_for_a_while(pods, stack):
    stopping = asyncio.create_task(stack.stop("lobby-1"))
    await eventually(lambda: pods.probe("lobby", 1, "readinessProbe") == 503)
    assert pods.probe("lobby", 1, "livenessProbe") == 200
    await stopping


def test_later_pods_refuse_an_empty_database_until_it_is_restored_or_adopted(
    pods, stack, postgresql, tmp_path
):
    def upgraded(database_url, **installation):
        values = values_for(stack.settings)
        values["secrets"]["CARDROOM_DATABASE_URL"] = database_url
        recorded = pods.release.all("ConfigMap")["installation"]["data"]
        return pods.upgraded_to(Release(values | {"installation": recorded | installation}))

    empty = upgraded(postgresql.fresh_url())
    for part in ("migrate", "ledger"):
        status, output = empty.run(part)
        assert status == 1
        assert "leads to an empty database" in output
    backup = os.path.relpath(tmp_path / "room.zip")  # a pod's absolute paths are its own
    for release, command in ((pods, "backup"), (empty, "restore")):
        status, output = release.run("admin", "cardroom", "admin", command, backup)
        assert status == 0, output
    assert empty.run("migrate")[0] == 0
    assert upgraded(postgresql.fresh_url(), adoptDatabase=True).run("migrate")[0] == 0


def test_a_misspelt_setting_stops_the_migration_and_so_the_upgrade(pods, stack):
    values = values_for(stack.settings) | {"settings": {"smtp_hots": "mail.cards.example"}}
    status, output = pods.upgraded_to(Release(values)).run("migrate")
    assert status == 1
    assert "did you mean 'smtp_host'?" in output
