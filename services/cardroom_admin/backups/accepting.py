"""Making a database the room's own, in place of the one that the room had."""

from contextlib import closing
from importlib import import_module

from cardroom_accounts.store import actions
from cardroom_admin.recording import new_action
from cardroom_console.output import say
from cardroom_room.settings import Settings
from cardroom_room.topology import GATEWAY
from cardroom_runtime.clock import now_ms
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.sql import identity
from cardroom_runtime.sql.database import Database, allow_statements
from cardroom_runtime.sql.migrations import (
    STATEMENT_TIMEOUT_S,
    migrate,
    migrate_service,
    package_of,
)
from cardroom_supervisor.storage.databases import explained_failure, storage_of, transaction

_AFTER_RESTORE = {
    "cardroom_accounts": "cardroom_accounts.restore.after_restore",
    "cardroom_backoffice": "cardroom_backoffice.restore",
    "cardroom_table": "cardroom_table.store.restore",
    "cardroom_tournament": "cardroom_tournament.store.restore",
}


def faults_of_databases(settings: Settings) -> dict[str, str]:
    """By service, for those that would refuse to start."""
    with explained_failure("The check"):
        storage_of(settings)  # which refuses if a running room has the other kind of database
        faults = {name: fault_of_database(settings, name) for name in _services(settings)}
        return {name: fault for name, fault in faults.items() if fault}


def accept_databases(settings: Settings, services: list[str], operator: str) -> dict[str, str]:
    """Returns what was wrong with each. No service runs on such a database, so none is in use."""
    faults = faults_of_databases(settings)
    for service in services:
        if service not in _services(settings):
            known = ", ".join(_services(settings))
            raise StartupError(f"{service!r} has no database here; choose from {known}.")
        if service not in faults:
            raise StartupError(
                f"Nothing is wrong with the {service} database, so none was changed."
            )
    accepted = {service: faults[service] for service in services}
    with explained_failure("Accepting"):
        for service, fault in accepted.items():
            if fault.startswith(identity.OTHER_SERVICES):
                raise StartupError(f"The {service} database {fault}; move it away first.")
        for service in accepted:
            prepare_restored(settings, service, is_alone=True)
    _record(settings, accepted, operator)
    return accepted


def prepare_restored(settings: Settings, service: str, *, is_alone: bool) -> None:
    """Play went on after the copy was made, so its tokens, open hands and seeds are not safe."""
    package = package_of(service)
    # In one transaction, so that the service can't start on what is accepted but not yet safe.
    with closing(Database(settings, service)) as database, database.write_engine.begin() as sql:
        allow_statements(sql, STATEMENT_TIMEOUT_S)
        migrate(sql, database.schema, package)
        if package in _AFTER_RESTORE:
            import_module(_AFTER_RESTORE[package]).after_restore(sql)
        identity.accept(sql, database, is_alone=is_alone)
    migrate_service(settings, service)


def _services(settings: Settings) -> list[str]:
    return [name for name in settings.service_names() if name != GATEWAY]


def fault_of_database(settings: Settings, service: str) -> str | None:
    if settings.database_url is None and not settings.data_dir.is_dir():
        raise StartupError(f"There is no folder {settings.data_dir}; give the room's --data.")
    with closing(Database(settings, service)) as database:
        try:
            identity.check_file(database)
            if database.path is None or database.path.exists():
                with database.write_engine.begin() as sql:
                    identity.check(sql, database)
        except identity.WrongDatabase as wrong:
            return wrong.fault
    return None


def _record(settings: Settings, accepted: dict[str, str], operator: str) -> None:
    action = new_action(operator, "accept-database", services=" ".join(accepted))
    action.outcome = "OK"
    try:
        migrate_service(settings, "accounts")
        with explained_failure("The write"), transaction(settings, "accounts") as sql:
            actions.record(sql, action, now_ms())
    except StartupError as error:
        say(f"That is done, but is not on record. {error}")
