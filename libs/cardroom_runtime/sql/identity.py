"""Tells a room's own database from one that is missing, another's, or an older copy.

A database says whose it is, and bears a mark that its service changes as it starts, works and
stops. The room's inventory has the same mark. The two are written one after the other, so the
database keeps its previous mark too, and a crash in between does no harm.
"""

import asyncio
import secrets
import shlex
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from cardroom_proto.refusals import Refusal
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.clock import now_ms
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.sql.database import Database, has_table
from cardroom_runtime.sql.inventory import FileInventory, Inventory, SchemaInventory

MARK_EVERY_S = 5.0
LAST_MARK_WAIT_S = 1.0
OTHER_SERVICES = "holds the data of"  # the one fault that can't be accepted

_ROOM = "room"
_INSTALLATION = "installation-"  # and its id
_POSTGRESQL_ROOM = "postgresql"  # in a data folder: the id of the room that it was used with

_metadata = sa.MetaData()
_identity = sa.Table(
    "database_identity",
    _metadata,
    sa.Column("room_id", sa.Text, nullable=False),
    sa.Column("service", sa.Text, nullable=False),
    sa.Column("mark", sa.Text, nullable=False),
    sa.Column("previous_mark", sa.Text, nullable=False),
    sa.Column("epoch", sa.Text, nullable=False),
    sa.Column("epoch_after", sa.BigInteger, nullable=False),
)
# The epoch that each of a follower's cursors belongs to.
sa.Table(
    "feed_epochs",
    _metadata,
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("epoch", sa.Text, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Identity:
    room_id: str
    service: str
    mark: str
    previous_mark: str
    epoch: str = ""  # changes whenever the database is accepted in place of the room's own
    epoch_after: int = 0  # its feed's last number at that moment


class WrongDatabase(StartupError):
    def __init__(self, database: Database, fault: str) -> None:
        self.fault = fault
        place = database.path or f"schema {database.schema}"
        data = f" --data {shlex.quote(str(database.data_dir))}" if database.path else ""
        first = "move it away and " if fault.startswith(OTHER_SERVICES) else ""
        super().__init__(
            f"The {database.service} database ({place}) {fault}. Put the right one back; or "
            f"restore the whole room with `cardroom admin restore BACKUP --replace{data}`; or "
            f"{first}go on without what is lost, with "
            f"`cardroom admin accept-database {database.service}{data}`."
        )


def fault_of(
    service: str, found: Identity | None, room_id: str | None, mark: str | None, *, is_empty: bool
) -> str | None:
    """`room_id` and `mark` are the inventory's. What it doesn't list is new, or is adopted."""
    if found is None:
        if mark is None:
            return None
        what = "is missing or empty" if is_empty else "is an older copy, or another room's"
        return f"{what}: this room last used its own at {_time_of(mark)}"
    if found.service != service:
        return f"{OTHER_SERVICES} {found.service}"
    if found.room_id != room_id:
        return "belongs to another room, or was moved without its room's inventory"
    if mark not in (None, found.mark, found.previous_mark):
        return (
            f"is another copy, from {_time_of(found.mark)}: this room last used its own at "
            f"{_time_of(mark)}"
        )
    return None


def check_file(database: Database) -> None:
    """Before SQLite is opened, which would make an empty file where one is missing."""
    if database.path is None or database.path.exists():
        return
    inventory = FileInventory(database.data_dir)
    mark = inventory.get(database.service)
    if fault := fault_of(database.service, None, None, mark, is_empty=True):
        raise WrongDatabase(database, fault)
    if inventory.get(_POSTGRESQL_ROOM) and not inventory.get(_ROOM):
        raise StartupError(
            f"The room of {database.data_dir} keeps its data in PostgreSQL; set database_url "
            "(CARDROOM_DATABASE_URL), or choose another --data for a new room."
        )


def check(sql: sa.Connection, database: Database) -> Identity | None:
    """Raises `WrongDatabase`, or the `StartupError` of a wrong `database_url`."""
    return _checked(sql, database, _locked_inventory(sql, database))


def room_of(sql: sa.Connection) -> str | None:
    """None until its service has enrolled it."""
    identity = _read(sql)
    return None if identity is None else identity.room_id


def enrol(sql: sa.Connection, database: Database) -> Identity:
    """Give a new or adopted database its identity. Commit, and then `record` it."""
    inventory = _locked_inventory(sql, database)
    if (identity := _checked(sql, database, inventory)) is None:
        identity = Identity(_room_id(inventory), database.service, _new_mark(), "")
        _write(sql, identity)
    return identity


def record(sql: sa.Connection, database: Database) -> Identity:
    """Copy the database's committed mark to the inventory."""
    inventory = _locked_inventory(sql, database)
    identity = _checked(sql, database, inventory)
    assert identity is not None
    if inventory.get(database.service) != identity.mark:
        inventory.put(database.service, identity.mark)
    _list_installation(inventory, database)
    if database.path is None:
        with suppress(OSError):  # a container may have no data folder, or one that is read-only
            FileInventory(database.data_dir).put_if_absent(_POSTGRESQL_ROOM, identity.room_id)
    return identity


def accept(sql: sa.Connection, database: Database, *, is_alone: bool) -> None:
    """Make a database the room's own, whatever it is. Commit, and then `record` it.

    `is_alone` says that the other databases did not come with it, so what they have read of its
    feed no longer holds.
    """
    inventory, found = _locked_inventory(sql, database), _read(sql)
    _list_installation(inventory, database)
    if found is not None and not is_alone:
        inventory.put_if_absent(_ROOM, found.room_id)
    previous_mark = inventory.get(database.service) or ""
    identity = Identity(_room_id(inventory), database.service, _new_mark(), previous_mark)
    if is_alone:
        has_feed = has_table(sql, "feed_head")
        head = sql.exec_driver_sql("SELECT head FROM feed_head").scalar_one() if has_feed else 0
        identity = replace(identity, epoch=secrets.token_hex(8), epoch_after=head)
    elif found is not None:
        identity = replace(identity, epoch=found.epoch, epoch_after=found.epoch_after)
    _write(sql, identity)
    if is_alone and has_table(sql, "feed_cursors"):
        # Its own cursors may be into another room's feeds, so it reads ours from the start.
        sql.exec_driver_sql("DELETE FROM feed_epochs")
        sql.exec_driver_sql("INSERT INTO feed_epochs SELECT source, 'unknown' FROM feed_cursors")


def forget_postgresql_room(data_dir: Path) -> None:
    """The folder goes with whichever room is next started from it."""
    with suppress(OSError):
        (FileInventory(data_dir).folder / _POSTGRESQL_ROOM).unlink()


class Marker:
    """Changes a running service's mark, so that no copy made before passes for its database."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._marked_count = -1

    async def mark(self) -> Identity:
        database, count = self._database, self._database.write_count
        await database.write(lambda sql: _advance(sql, database), counts=False)
        identity = await database.write(lambda sql: record(sql, database), counts=False)
        self._marked_count = count
        return identity

    async def run(self) -> None:
        """Raises `WrongDatabase`, and so ends the process, if it is swapped meanwhile."""
        while True:
            await asyncio.sleep(until_beat_s(MARK_EVERY_S))
            await self._mark_if_written()

    async def finish(self) -> None:
        with suppress(TimeoutError, StartupError):
            async with asyncio.timeout(LAST_MARK_WAIT_S):
                await self._mark_if_written()

    async def _mark_if_written(self) -> None:
        if self._database.write_count != self._marked_count:
            with suppress(Refusal, OSError):  # such as a full disk: the mark before still holds
                await self.mark()


def _advance(sql: sa.Connection, database: Database) -> None:
    inventory = _locked_inventory(sql, database)
    _checked(sql, database, inventory)
    previous_mark = inventory.get(database.service) or ""
    sql.execute(_identity.update().values(mark=_new_mark(), previous_mark=previous_mark))


def _checked(sql: sa.Connection, database: Database, inventory: Inventory) -> Identity | None:
    found, expected_id = _read(sql), None
    if database.path is None:
        # Before the inventory, which another service of a new room writes first.
        with suppress(OSError):
            expected_id = FileInventory(database.data_dir).get(_POSTGRESQL_ROOM)
    room_id = inventory.get(_ROOM)
    if expected_id not in (None, room_id):
        raise StartupError(
            f"database_url leads to {'another room' if room_id else 'no room'}, not to the one "
            f"that {database.data_dir} was used with. Correct it; or restore a backup there with "
            "`cardroom admin restore`; or, to use it as it is, delete "
            f"{FileInventory(database.data_dir).folder / _POSTGRESQL_ROOM}."
        )
    is_empty = found is None and not has_table(sql, "alembic_version")
    _check_installation(inventory, database, is_empty=is_empty)
    mark = inventory.get(database.service)
    if fault := fault_of(database.service, found, room_id, mark, is_empty=is_empty):
        raise WrongDatabase(database, fault)
    return found


def _check_installation(inventory: Inventory, database: Database, *, is_empty: bool) -> None:
    if not database.installation_id or inventory.get(_INSTALLATION + database.installation_id):
        return
    if database.adoption == "never" or (database.adoption == "if_not_empty" and is_empty):
        found = "an empty database" if is_empty else "a room that this installation has not used"
        raise StartupError(
            f"database_url leads to {found}. Correct it; or restore a backup there with "
            "`cardroom admin restore`; or, to use it as it is, run `cardroom migrate` once with "
            "adopt_database=always, as `helm upgrade --set installation.adoptDatabase=true` does."
        )


def _list_installation(inventory: Inventory, database: Database) -> None:
    """Beside any others, so that a trial install that is given this database can't take it away."""
    if database.installation_id and not inventory.get(_INSTALLATION + database.installation_id):
        inventory.put_if_absent(_INSTALLATION + database.installation_id, "adopted")


def _locked_inventory(sql: sa.Connection, database: Database) -> Inventory:
    """The service's entry is ours until the transaction ends, as a SQLite writer's is anyway."""
    if database.path is not None:
        return FileInventory(database.data_dir)
    key = sa.func.hashtext(f"identity of {database.schema}")
    sql.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))
    return SchemaInventory(sql)


def _room_id(inventory: Inventory) -> str:
    inventory.put_if_absent(_ROOM, secrets.token_hex(16))
    return inventory.get(_ROOM) or ""


def _read(sql: sa.Connection) -> Identity | None:
    row = sql.execute(sa.select(_identity)).first() if has_table(sql, _identity.name) else None
    return None if row is None else Identity(*row)


def _write(sql: sa.Connection, identity: Identity) -> None:
    _metadata.create_all(sql)
    sql.execute(_identity.delete())
    sql.execute(_identity.insert().values(asdict(identity)))


def _new_mark() -> str:
    """The time is only for the operator to read: marks are never put in order."""
    return f"{datetime.fromtimestamp(now_ms() // 1000, UTC):%FT%TZ} {secrets.token_hex(8)}"


def _time_of(mark: str | None) -> str:
    return (mark or "").partition(" ")[0]
