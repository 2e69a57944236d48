"""Walks every public call, so that a new one can't be forgotten."""

from google.protobuf.descriptor import FieldDescriptor

from cardroom_proto.refusals import Refusal
from tests.accounts.phones import PUBLIC_METHODS, new_address, new_key

ODD_VALUES = {
    FieldDescriptor.TYPE_STRING: ["\0", "a\0" * 20, "9" * 100_000],
    FieldDescriptor.TYPE_BYTES: [b"\0"],
    FieldDescriptor.TYPE_UINT32: [2**32 - 1],
    FieldDescriptor.TYPE_INT64: [-(2**63)],
    FieldDescriptor.TYPE_ENUM: [-1],
    FieldDescriptor.TYPE_BOOL: [True],
}


def with_one_odd_field(message, sound):
    """Requests that are sound but for one field, so that no earlier check hides a later one."""
    base = {field.name: sound[field.name] for field in message.fields if field.name in sound}
    for field in message.fields:
        nested = field.message_type
        for odd in with_one_odd_field(nested, sound) if nested else ODD_VALUES[field.type]:
            yield base | {field.name: [odd] if field.is_repeated else odd}


async def test_odd_input_is_refused_clearly_or_does_no_harm(room):
    ann, bob = await room.guest(), await room.guest()
    design = (await ann.call("CreateDesign", name="Mine", idempotency_key="1")).design
    reasons = {}
    for name, method in PUBLIC_METHODS.items():
        sound = {
            "device_key": new_key(),
            "idempotency_key": new_key(),
            "email": new_address(),
            "code": "1" * 8,
            "recovery_code": "1" * 24,
            "player_id": bob.player_id,
            "design_id": design.design_id,
            "name": "Name",
            "text": "Words",
            "kind": "KIND_OTHER",
        }
        for fields in with_one_odd_field(method.input_type, sound):
            try:
                await ann.call(name, **fields)
            except Refusal as refusal:
                reasons[refusal.reason] = name
                assert len(refusal.message) < 200, name  # noqa: PT017
    assert "INVALID_ARGUMENT" in reasons
    assert not reasons.keys() & {"INTERNAL", "UNAVAILABLE", "SESSION_REVOKED"}, reasons
    assert (await ann.account()).profile == ann.session.profile
