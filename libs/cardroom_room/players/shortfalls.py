"""The refusal of a player who has too few chips."""

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.words import chips


def too_few_chips(
    subject: str,
    needed_cents: int,
    present_cents: int,
    held_elsewhere_cents: int = 0,
    debt_cents: int = 0,
) -> Refusal:
    """`subject` is what needs the chips, such as "This seat"."""
    shortfall_cents = needed_cents - present_cents + debt_cents
    message = (
        f"{subject} needs {chips(needed_cents)}: {chips(shortfall_cents)} more than is available."
    )
    facts = {"needed_cents": needed_cents, "shortfall_cents": shortfall_cents}
    if held_elsewhere_cents:
        message += f" Other tables hold {chips(held_elsewhere_cents)}."
        facts["held_elsewhere_cents"] = held_elsewhere_cents
    if debt_cents:
        message += f" That includes a debt of {chips(debt_cents)} for a refunded purchase."
        facts["debt_cents"] = debt_cents
    return Refusal(Reason.INSUFFICIENT_CHIPS, message, retry_after_ms=None, **facts)


def stack_too_small(least_cents: int, left_with_cents: int) -> Refusal:
    message = (
        f"You left this table with {chips(left_with_cents)} a short while ago, "
        f"so you must bring at least {chips(least_cents)}."
    )
    return Refusal(Reason.STACK_TOO_SMALL, message, least_stack_cents=least_cents)


def check_stack_for_bots(stack_cents: int, least_cents: int) -> None:
    """A stack of 0 is one that was not chosen, and is the usual one."""
    if 0 < stack_cents < least_cents:
        message = f"Bots play only against stacks of at least {chips(least_cents)} at this stake."
        raise Refusal(Reason.STACK_TOO_SMALL, message, least_stack_cents=least_cents, cause="bots")
