"""Walks every public call, so that a new one can't be forgotten."""

from cardroom_proto.refusals import Refusal
from tests.accounts.odd_input import with_one_odd_field
from tests.accounts.phones import PUBLIC_METHODS, new_address, new_key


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
