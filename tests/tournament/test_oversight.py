"""What the operator is shown of tournaments that can't go on, and of databases that disagree."""

import shutil
from contextlib import closing

from cardroom_proto.operator.v1 import tournament_pb2 as pb
from cardroom_proto.operator.v1.ledger_pb2 import ListOpenEscrowsRequest
from cardroom_proto.operator.v1.tournament_pb2_grpc import TournamentOperatorServiceStub
from cardroom_proto.v1.tournament_pb2 import (
    CANCEL_CAUSE_RESTORED,
    TOURNAMENT_STATUS_RUNNING,
    TournamentTerms,
)
from cardroom_runtime.sql.database import Database
from cardroom_runtime.sql.migrations import migrate
from cardroom_tournament.domain import inputs
from cardroom_tournament.domain.terms import resolve
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store.oversight import Census, inspect, take_census
from cardroom_tournament.store.transaction import Transaction
from tests.admin.command_line import Operator, deployment_of
from tests.harness import Stack, eventually
from tests.harness.stack import shared_forker
from tests.ledger.operations import Ledger, unique
from tests.tournament.entrants import GRANT_CENTS, QUICK, SERVICES, connected, has_chips

HOUR_MS = 3_600_000
SETTINGS = QUICK | {"tournaments": []}


async def schedule(stack, **terms):
    request = pb.ScheduleTournamentRequest(
        idempotency_key=unique("key"), terms=TournamentTerms(game="osphe", **terms)
    )
    return (await operator_of(stack).ScheduleTournament(request)).tournament.id


def operator_of(stack):
    return TournamentOperatorServiceStub(stack.operator_channel("tournament"))


def test_the_census_says_what_tournaments_have_waited_for(database, tmp_path):
    settings = TournamentSettings()
    opened = Database(database.settings(tmp_path), "tournament")
    with closing(opened), opened.write_engine.connect() as sql:
        migrate(sql, opened.schema, "cardroom_tournament")
        assert take_census(sql) == Census(next_due_in_ms=None)
        earlier = Transaction(sql, settings, {})
        earlier.now_ms -= HOUR_MS
        for terms in (
            TournamentTerms(game="osphe", max_entrants=2),
            TournamentTerms(game="big_two", starts_at_ms=earlier.now_ms),
            TournamentTerms(game="thirteen", fee_cents=5),
        ):
            made = earlier.create(resolve(terms, settings.offer, private=False), realm="")
            for player in ("ann", "bob"):
                earlier.apply(made, inputs.Enter(player))
        earlier.finish()
        census, paying = take_census(sql), inspect(sql, made)
    hours = {wait: ms // HOUR_MS for wait, ms in (+census.longest_waits_ms).items()}
    assert hours == {
        ("osphe", "hand"): 1,
        ("osphe", "tables"): 1,
        ("big_two", "start"): 1,
        ("thirteen", "ledger"): 1,
    }
    assert +census.player_counts == {"osphe": 2, "big_two": 2}
    assert (census.counts["osphe", TOURNAMENT_STATUS_RUNNING], census.counts.total()) == (1, 3)
    assert paying.unconfirmed_payment_count == 2


async def test_nobody_gains_or_loses_a_chip_when_one_database_goes_back(tmp_path):
    async def copy(service):
        await stack.stop(service)
        shutil.copy(stack.data_dir / f"{service}.sqlite3", tmp_path / service)
        await stack.start(service)

    async def put_back(service):
        await stack.stop(service)
        shutil.copy(tmp_path / service, stack.data_dir / f"{service}.sqlite3")
        await stack.accept_database(service)
        await stack.start(service)

    async def has_paid(tournament_id):
        request = pb.InspectTournamentRequest(tournament_id=tournament_id)
        found = await operator_of(stack).InspectTournament(request)
        is_paid = found.tournament.ended_at_ms and not found.unconfirmed_payment_count
        return is_paid and found.tournament

    async with (
        Stack(SERVICES, games=("osphe",), settings=SETTINGS) as stack,
        connected(stack, 2) as (ann, bob),
    ):
        await has_chips(bob, GRANT_CENTS)
        short = await schedule(stack, fee_cents=700, max_entrants=2, added_cents=5)
        await ann.tournaments.enter(short)
        await copy("ledger")
        await eventually(lambda: bob.tournaments.enter(short))
        await put_back("ledger")  # it has lost Bob's fee
        order = pb.DisqualifyEntrantRequest(tournament_id=short, player_id=bob.player_id)
        await operator_of(stack).DisqualifyEntrant(order)
        assert (await eventually(lambda: has_paid(short))).cancel_cause == CANCEL_CAUSE_RESTORED
        assert not (await Ledger(stack).operator.ListOpenEscrows(ListOpenEscrowsRequest())).escrows

        known = await schedule(stack, fee_cents=300)
        await copy("tournament")
        await eventually(lambda: ann.tournaments.enter(known))
        await bob.tournaments.enter(forgotten := await schedule(stack, fee_cents=900))
        await put_back("tournament")  # it has lost both entries, and one tournament
        await eventually(lambda: has_paid(known))
        admin = Operator(shared_forker(), **deployment_of(stack))
        refunded = (await admin("refund-escrow", "--all"))["refunded"]
        assert [escrow["tournament_id"] for escrow in refunded] == [forgotten]
        for person in (ann, bob):
            assert await Ledger(stack).chips(person.player_id) == (GRANT_CENTS, 0)
        assert (await admin("audit"))["passed"]
