"""The checker finds a tournament that is mispaid, by the real ledger or in what the room said."""

from copy import deepcopy

import pytest

from cardroom_loadtest.chaos.players import FIELD_SIZE, Players, open_series
from cardroom_loadtest.tournaments import FEE_CENTS
from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow, Operation
from cardroom_proto.v1.tournament_pb2 import TOURNAMENT_STATUS_CANCELLED
from cardroom_proto.v1.wallet_pb2 import STATEMENT_LINE_KIND_ENTRY_REFUND
from tests.chaos.drills import GAME, more_moves, running_drill
from tests.chaos.test_checker import database_of, found
from tests.ledger.operations import Ledger


@pytest.fixture(scope="module")
async def drill():
    async with running_drill() as drill:
        yield drill


async def one_tournament(drill):
    series = await open_series(drill.stack.room.settings, [GAME])
    return Players(drill.proxied_gateways, [GAME], 0, 1, series=series)


@pytest.fixture(scope="module")
async def clean_run(drill):
    async with await one_tournament(drill) as players:
        await players.finish()
    return players.history, await drill.assert_nothing_lost(players.history)


def winners_statement(standings, evidence):
    return evidence.wallets[standings[0].player.player_id].statement


def cancelled(tournament, standings, evidence):
    tournament.status = TOURNAMENT_STATUS_CANCELLED


def entrant_left_out(tournament, standings, evidence):
    standings.pop()


def pool_short_by_a_cent(tournament, standings, evidence):
    tournament.prizes_cents[0] -= 1


def loser_placed_first(tournament, standings, evidence):
    standings.reverse()


def place_skipped(tournament, standings, evidence):
    standings[-1].place += FIELD_SIZE


def cent_awarded_to_the_last(tournament, standings, evidence):
    standings[0].prize_cents -= 1
    standings[-1].prize_cents += 1


def prize_paid_twice(tournament, standings, evidence):
    lines = winners_statement(standings, evidence)
    lines += [line for line in lines if line.change_cents == standings[0].prize_cents]


def refund_never_made(tournament, standings, evidence):
    for wallet in evidence.wallets.values():
        kept = (line for line in wallet.statement if line.kind != STATEMENT_LINE_KIND_ENTRY_REFUND)
        wallet.statement = list(kept)


def fee_left_in_escrow(tournament, standings, evidence):
    evidence.audit.house_cents["escrow"] = FEE_CENTS


def prize_not_ranked(tournament, standings, evidence):
    del evidence.prize_board[standings[0].player.player_id]


@pytest.mark.parametrize(
    ("plant", "kind", "words"),
    [
        (cancelled, "mispaid_tournaments", "did not finish"),
        (entrant_left_out, "mispaid_tournaments", "was entered by"),
        (pool_short_by_a_cent, "mispaid_tournaments", "but offers"),
        (loser_placed_first, "mispaid_tournaments", "in its hands"),
        (place_skipped, "mispaid_tournaments", "has place"),
        (cent_awarded_to_the_last, "mispaid_tournaments", "but awarded"),
        (prize_paid_twice, "mispaid_tournaments", "but paid"),
        (refund_never_made, "mispaid_tournaments", "but took 2000"),
        (fee_left_in_escrow, "book_faults", "still in escrow"),
        (prize_not_ranked, "board_faults", "in prizes"),
    ],
)
def test_it_finds(clean_run, plant, kind, words):
    history, evidence = deepcopy(clean_run)
    [(tournament, standings)] = evidence.tournaments.values()
    plant(tournament, standings, evidence)
    assert words in " ".join(found(history, evidence)[kind])


async def test_it_finds_a_pool_that_the_ledger_paid_to_the_wrong_players(drill, clean_run):
    """Somebody else closes the escrow under the tournament's own key, and shares it equally."""
    async with await one_tournament(drill) as players:
        await more_moves(players.history, 1)
        [tournament_id] = players.history.entrants
        with database_of(drill, "ledger") as file:
            fees = file.execute("SELECT entry_id, player_id FROM fees WHERE held").fetchall()
        entrants = [
            {"entry_id": entry_id, "player_id": player_id, "prize_cents": FEE_CENTS}
            for entry_id, player_id in fees
        ]
        close = CloseEscrow(
            tournament_id=tournament_id, game=GAME, fee_cents=FEE_CENTS, entrants=entrants
        )
        await Ledger(drill.stack).apply(Operation(key=f"close:{tournament_id}", close_escrow=close))
        await players.finish()
    findings = found(players.history, await drill.evidence(players.history))
    [sentence] = findings["mispaid_tournaments"]
    assert sentence.startswith(f"Tournament {tournament_id} owed")
    assert sentence.endswith(f"but paid [{FEE_CENTS}].")
