"""Backing up and restoring. Both go to the databases themselves, and need no service."""

import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from cardroom_admin.answers import Answer, when
from cardroom_admin.client import AdminClient
from cardroom_console.output import say
from cardroom_console.signals import interrupt_on_stop_signals
from cardroom_proto.words import all_of, counted
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor import backup_schedule

_TO_REDO = (
    "Give each ban and silence again, and lift again those that you lifted. The services' "
    "`operator_action` log lines list them.",
    "Tell players that devices which they signed out, and addresses and recovery codes which they "
    "withdrew, work again, so that they sign out everywhere once more.",
    "Tell players that accounts which they deleted are back with their names, pictures and "
    "addresses, and must be deleted again.",
)
_AFTER_ACCEPTING = {
    "accounts": "Players who joined since are gone, and bans, sign-outs and deletions made since "
    "must be made again. Restart any gateway that is running.",
    "backoffice": "No key of the server API works any more. Make new ones with `create-key`.",
    "ledger": "Chips that moved since are back where they were. Once the room runs, `close` the "
    "tables that are open, then run `audit`.",
    "tournament": "Its tournaments are cancelled as the room starts. Then run `refund-escrow --all`"
    ", which returns the fees for tournaments that it has forgotten.",
    "table": "Its tables close as the room starts. Then run `release-hold --all`, which returns "
    "the chips at tables that it has forgotten.",
}


def backup(
    client: AdminClient, file: Annotated[Path, typer.Argument(help="A new file, such as room.zip.")]
) -> Answer:
    """Copy every service's data as it is at one instant, while play goes on."""
    from cardroom_admin.backups.taking import take_backup  # slow to load

    interrupt_on_stop_signals()
    manifest = take_backup(client.settings, file, client.operator)
    size = file.stat().st_size
    line = f"{file} ({size:,} bytes) has {all_of(manifest.services)} at {when(manifest.at_ms)}."
    return Answer({"file": str(file), "bytes": size, **manifest.model_dump()}, [line])


def rotate_backups(
    client: AdminClient,
    folder: Annotated[Path, typer.Argument(help="It is made if need be.")],
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="How many to keep.")] = 7,
    every_hours: Annotated[
        float,
        typer.Option(min=0, max=8_760, metavar="N", help="Run on, and do it this often."),
    ] = 0,
) -> Answer:
    """Add a backup to a folder, named for the time, and then delete the oldest."""
    interrupt_on_stop_signals()
    if not every_hours:
        return _rotate(client, folder, keep)
    backup_schedule.warn_if_bound_to_fail(client.settings)
    every_s = every_hours * 3600
    wait_s = backup_schedule.seconds_until_due(folder, every_s)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(wait_s)
            try:
                _rotate(client, folder, keep).show(as_json=client.prints_json)
                sys.stdout.flush()
                wait_s = every_s
            except StartupError as error:
                say(str(error))
                wait_s = min(every_s, backup_schedule.SOON_S)
    sys.exit(0)


def _rotate(client: AdminClient, folder: Path, keep: int) -> Answer:
    from cardroom_admin.backups.taking import checked_room_id
    from cardroom_supervisor.storage.databases import explained_failure  # slow to load

    room_id = checked_room_id(client.settings)
    with explained_failure("The backup"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        backup_schedule.remove_abandoned_drafts(folder)
    file = backup_schedule.new_file(folder, room_id)
    taken = backup(client, file)
    with explained_failure("Deleting old backups"):
        deleted = list(map(str, backup_schedule.prune(folder, file, keep)))
    assert isinstance(taken.data, Mapping)
    lines = [*taken.lines, *(f"Deleted {path}." for path in deleted)]
    return Answer({**taken.data, "deleted": deleted}, lines)


def restore(
    client: AdminClient,
    file: Annotated[Path, typer.Argument(help="From `backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Set aside the data that is there now.")
    ] = False,
    carry_from: Annotated[
        str | None,
        typer.Option(
            metavar="DIR|URL",
            help="The newer data, whose bans, sign-outs and deletions are kept.",
            show_default="the data that is replaced",
        ),
    ] = None,
    no_carry: Annotated[
        bool, typer.Option("--no-carry", help="Undo bans, sign-outs and deletions too.")
    ] = False,
) -> Answer:
    """Put a backup in place, while the room is stopped."""
    from cardroom_admin.backups.restoring import restore_backup  # slow to load

    if no_carry and carry_from:
        raise StartupError("Give --carry-from or --no-carry, and not both.")
    interrupt_on_stop_signals()
    restored = restore_backup(
        client.settings,
        file,
        client.operator,
        replace=replace,
        carry=not no_carry,
        carry_from=carry_from,
    )
    lines = [f"The room is as it was at {when(restored.at_ms)}."]
    if restored.set_aside:
        lines.append(f"The data that was there is kept in {restored.set_aside}.")
    if carried := restored.carried_forward:
        lines.append(
            f"Carried forward: {counted(len(carried.deleted), 'deleted account')}, "
            f"{counted(len(carried.banned_or_silenced), 'banned or silenced player')}, "
            f"{counted(len(carried.lifted), 'pardoned player')}, "
            f"{counted(carried.signed_out_count, 'signed-out device')}, and the addresses and "
            f"recovery codes of {counted(len(carried.changed_ways_in), 'player')}."
        )
    to_redo = [] if carried and carried.is_whole else list(_TO_REDO)
    if to_redo:
        cause = restored.not_carried_because or "the data that was read is older than the backup"
        lines.append(f"Since {cause}, redo what was done after {when(restored.at_ms)}:")
        lines += [f"  - {step}" for step in to_redo]
        lines.append("If the newer data can be read, restore again with --carry-from instead.")
    if restored.revoked_keys:
        lines.append(
            "These keys of the server API are now revoked, because no newer data shows that they "
            f"were still in use: {all_of(restored.revoked_keys)}. Make new ones with `create-key`."
        )
    lines += [f"The audit FAILED: {fault}" for fault in restored.faults] or ["The books balance."]
    lines.append("Now start the room: it voids open hands, closes tables and returns their chips.")
    lines.append("Any webhooks are stopped until you run `cardroom admin resume-webhook NAME`.")
    return Answer({**asdict(restored), "to_redo": to_redo}, lines, is_good=not restored.faults)


def databases(client: AdminClient) -> Answer:
    """List the databases that are missing, another room's, or an older copy."""
    from cardroom_admin.backups.accepting import faults_of_databases  # slow to load

    faults = faults_of_databases(client.settings)
    lines = [f"The {service} database {fault}." for service, fault in faults.items()]
    return Answer({"faults": faults}, lines or ["Every database is the room's own."], not faults)


def accept_database(
    client: AdminClient,
    services: Annotated[list[str], typer.Argument(help="Such as ledger or table-osphe.")],
) -> Answer:
    """Go on with a database that is refused, or an empty one, and give up what it lacks."""
    from cardroom_admin.backups.accepting import accept_databases  # slow to load

    accepted = accept_databases(client.settings, services, client.operator)
    kinds = dict.fromkeys(service.partition("-")[0] for service in accepted)
    to_do = [_AFTER_ACCEPTING[kind] for kind in kinds if kind in _AFTER_ACCEPTING]
    lines = [f"The room now takes the data of {all_of(accepted)} as it is.", *to_do]
    return Answer({"accepted": accepted, "to_do": to_do}, lines)
