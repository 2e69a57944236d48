"""The lobby's and the matchmaker's copies of the tables keep realms apart."""

from contextlib import closing
from importlib.resources import files

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

from cardroom_lobby.store import schema as lobby_schema
from cardroom_lobby.store import tables
from cardroom_matchmaking.domain.queues import Queue
from cardroom_matchmaking.store import running_tables
from cardroom_matchmaking.store import schema as matchmaking_schema
from cardroom_matchmaking.store.transactions import Transaction
from cardroom_proto.v1.lobby_pb2 import ListTablesRequest
from cardroom_proto.v1.table_pb2 import Table
from cardroom_room.players.ids import LOAD_TEST_REALM, ORDINARY_REALM, id_prefix
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import migrate

REALMS = [ORDINARY_REALM, LOAD_TEST_REALM, "north", "south"]


def table_of(realm):
    """A bot comes first, whose id must not be taken for a realm's."""
    config = {"game": "big_two", "stake_cents": 1_000, "kind": "TABLE_KIND_MATCHED"}
    config["turn_seconds"] = 20
    players = [{"player_id": "bot-1", "bot": True}, {"player_id": f"{id_prefix(realm)}a1"}]
    chairs = [{"status": "CHAIR_STATUS_PLAYING", "player": player} for player in players]
    return Table(id=f"of {realm}", config=config, chairs=chairs)


class Lobby:
    name, metadata, projection = "lobby", lobby_schema.metadata, tables.LobbyProjection()

    def offered(self, sql, realm):
        return [
            table.id for table in tables.listed(sql, ["big_two"], ListTablesRequest(), realm)[0]
        ]

    def own_columns(self, table):
        flags = {"listed": True, "practice": False, "has_room": True, "has_bots": True}
        return flags | {
            "turn_seconds": 20,
            "created_at_ms": 1,
            "message": table.SerializeToString(),
        }


class Matchmaking:
    name, metadata = "matchmaking", matchmaking_schema.metadata
    projection = running_tables.MatchedTableProjection()

    def offered(self, sql, realm):
        found = running_tables.with_room(Transaction(sql, None, 0), Queue("big_two", 1_000, realm))
        return [table.id for table in found]

    def own_columns(self, _table):
        return {"people": 1, "bots": 1, "empty": 0, "inviting": True, "avoid_until_ms": 0}


@pytest.fixture(params=[Lobby(), Matchmaking()], ids=lambda service: service.name)
def service(request):
    return request.param


@pytest.fixture
async def upgraded(service, database, tmp_path):
    """A database that 0.1.0 left with one ordinary table and one of a load test."""
    package = f"cardroom_{service.name}"

    def as_the_first_release(sql):
        if sql.dialect.name == "postgresql":
            sql.execute(sa.schema.DropSchema(opened.schema, cascade=True, if_exists=True))
            sql.execute(sa.schema.CreateSchema(opened.schema))
        config = Config(attributes={"connection": sql})
        config.set_main_option("script_location", str(files("cardroom_runtime.sql.alembic_env")))
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", str(files(f"{package}.migrations")))
        command.upgrade(config, "0001")
        stored = sa.Table("tables", sa.MetaData(), autoload_with=sql)
        for realm in (ORDINARY_REALM, LOAD_TEST_REALM):
            table = table_of(realm)
            row = {
                "id": table.id,
                "game": "big_two",
                "stake_cents": 1_000,
                "load_test": bool(realm),
            }
            sql.execute(stored.insert(), row | service.own_columns(table))

    with closing(Database(database.settings(tmp_path), service.name)) as opened:
        await opened.write(as_the_first_release)
        await opened.write(lambda sql: migrate(sql, opened.schema, package))
        yield opened


async def offers(service, database):
    return await database.read(lambda sql: [service.offered(sql, realm) for realm in REALMS])


async def test_the_first_releases_tables_open_in_their_realms(service, upgraded):
    assert await offers(service, upgraded) == [["of "], ["of load"], [], []]


async def test_the_migrations_make_the_schema(service, upgraded):
    def differences(sql):
        ours = {"include_name": lambda name, kind, _: kind != "table" or name in service.metadata}
        return compare_metadata(MigrationContext.configure(sql, opts=ours), service.metadata)

    assert await upgraded.read(differences) == []


async def test_each_realm_is_offered_only_its_own_tables(service, upgraded):
    await upgraded.write(lambda sql: service.projection.apply(sql, list(map(table_of, REALMS))))
    assert await offers(service, upgraded) == [[f"of {realm}"] for realm in REALMS]
    # After a rollback, the first release shows real players no other realm.
    shown = sa.text("SELECT id FROM tables WHERE NOT load_test")
    assert await upgraded.read(lambda sql: sql.scalars(shown).all()) == ["of "]


@pytest.mark.parametrize("changes", [["occupied", "vacant"], ["vacant", "occupied"]])
async def test_a_moment_without_people_leaves_a_table_in_its_realm(service, upgraded, changes):
    for change in changes:
        table = table_of("north")
        if change == "vacant":
            del table.chairs[1]
        await upgraded.write(lambda sql, table=table: service.projection.apply(sql, [table]))
    realm = sa.text("SELECT realm FROM tables WHERE id = 'of north'")
    assert await upgraded.read(lambda sql: sql.scalar(realm)) == "north"
