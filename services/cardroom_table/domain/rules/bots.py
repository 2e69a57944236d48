"""Seating bots."""

from cardroom_proto import encoded
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.players.shortfalls import check_stack_for_bots
from cardroom_table.domain.effects import Context
from cardroom_table.domain.inputs import SeatBots
from cardroom_table.domain.parts import names
from cardroom_table.domain.parts.policy import ChipSource
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.rules import seating
from cardroom_table.domain.table import Table

_NAMES = ("Amber", "Beryl", "Coral", "Flint", "Jade", "Onyx", "Opal", "Pearl", "Quartz", "Topaz")


def seat_bots(table: Table, wish: SeatBots, context: Context) -> None:
    table.check_admits(wish.player_id)
    table.check_open()
    table.seats.seated(wish.player_id)
    seating.check_players_choose(table)
    check_allowed(table)
    least_cents = table.least_stack_with_bots_cents
    for sitting in table.seats.people():
        if sitting.status is Status.PLAYING and sitting.is_short_of(least_cents):
            check_stack_for_bots(sitting.brought_cents, least_cents)
    seat_until(table, wish.bot_count or table.policy.chair_count, context)


def check_allowed(table: Table) -> None:
    """The house pays what bots lose, so they sit only at low stakes."""
    limit_cents = table.settings.max_bot_stake_cents
    if table.policy.chips is ChipSource.WALLETS and table.terms.stake_cents > limit_cents:
        problem = f"Bots sit only at stakes up to {limit_cents // 100} chips."
        raise Refusal(Reason.BOTS_NOT_ALLOWED, problem, max_stake_cents=limit_cents)
    if _are_declined(table):
        raise Refusal(Reason.BOTS_NOT_ALLOWED, "A player at this table asked to meet people only.")


def seat_until(table: Table, bot_count: int, context: Context) -> None:
    """Seat bots until there are this many, or no chair is empty."""
    missing = bot_count - len(table.seats.bots())
    for chair in table.seats.empty_chairs()[: max(missing, 0)]:
        _seat(table, chair, context)


def fill(table: Table, context: Context) -> None:
    """Replace leavers, at a table that was opened with that wish."""
    if not table.policy.fill_to or _are_declined(table):
        return
    empty = table.seats.empty_chairs()
    missing = table.policy.fill_to - (table.policy.chair_count - len(empty))
    for chair in empty[: max(missing, 0)]:
        _seat(table, chair, context)


def _are_declined(table: Table) -> bool:
    return not table.policy.bots_allowed or any(sitting.declines_bots for sitting in table.seats)


def _seat(table: Table, chair: int, context: Context) -> None:
    taken = table.seats.names_taken()
    free = [name for name in _NAMES if not names.is_taken(name, taken)] or _NAMES
    name = free[int.from_bytes(context.entropy(2)) % len(free)]
    bot = seat_named(table, f"bot-{context.entropy(6).hex()}", name, chair, context)
    table.bankroll.buy_in(bot, table.terms)


def seat_named(table: Table, player_id: str, name: str, chair: int, context: Context) -> Sitting:
    bot = Sitting(player_id, name, "", chair, "", Status.PLAYING)
    table.seats.add(bot)
    joined = encoded.TableEvent.Joined(chair=chair, player=bot.profile())
    context.events.append(encoded.TableEvent(joined=joined))
    return bot
