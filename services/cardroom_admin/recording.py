"""Puts each operator action on the record that accounts keeps."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cardroom_admin.client import AdminClient
from cardroom_console.output import say
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_proto.refusals import Refusal
from cardroom_proto.words import printable

_LONGEST_TEXT = 2_000

# An incident may call for these while accounts is down.
_URGENT_COMMANDS = frozenset({"maintenance", "drain", "close", "pause-tournament", "revoke-key"})
_URGENT_WAIT_S = 1.0


def new_action(
    operator: str, command: str, subject: str = "", **arguments: object
) -> pb.OperatorAction:
    """Arguments that were not given are left out."""
    return pb.OperatorAction(
        action_id=secrets.token_hex(12),
        operator=operator,
        command=command,
        subject=subject,
        arguments={
            name: printable(str(value))[:_LONGEST_TEXT]
            for name, value in arguments.items()
            if value is not None and value is not False and value != ""
        },
    )


@asynccontextmanager
async def recorded(
    client: AdminClient,
    command: str,
    subject: str = "",
    *,
    unrecorded: bool = False,
    **arguments: object,
) -> AsyncIterator[pb.OperatorAction]:
    """The calls that the command makes from here on are recorded as this one action.

    The block runs only once the action is on record, unless the command is urgent. With
    `unrecorded` accounts is not even asked. The block may set the action's `detail`.
    """
    action = new_action(client.operator, command, subject, **arguments)
    client.action_id = action.action_id
    if unrecorded or not await _record_start(client, action):
        yield action  # the services keep their calls, and deliver them to accounts later
        return
    try:
        yield action
        action.outcome = "OK"
    except Refusal as refusal:
        action.outcome, action.detail = refusal.reason, printable(refusal.message)[:_LONGEST_TEXT]
        raise
    finally:
        if action.outcome:
            await _record_outcome(client, action)


async def _record_start(client: AdminClient, action: pb.OperatorAction) -> bool:
    """False if an urgent action must go ahead without accounts."""
    request = pb.RecordActionRequest(action=action)
    is_urgent = action.command in _URGENT_COMMANDS
    try:
        if is_urgent:
            await client.accounts_once.RecordAction(request, timeout=_URGENT_WAIT_S)
        else:
            await client.accounts.RecordAction(request)
    except Refusal as refusal:
        if is_urgent and refusal.retryable:
            say("Accounts is not answering. This goes ahead, and is put on record when it is back.")
            return False
        refusal.add_note("Nothing was done, since it could not be recorded.")
        raise
    return True


async def _record_outcome(client: AdminClient, action: pb.OperatorAction) -> None:
    try:
        await client.accounts.RecordAction(pb.RecordActionRequest(action=action))
    except Refusal as refusal:
        say(f"The action is on record, but not its outcome. {refusal}")
