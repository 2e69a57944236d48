"""Tournaments in a real room, on each database."""

import asyncio
from contextlib import aclosing

import pytest

from cardroom_proto.operator.v1.accounts_pb2 import BanPlayerRequest
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from cardroom_proto.operator.v1.table_pb2 import CloseTableRequest, SetMaintenanceRequest
from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceStub
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.clock import DAY_MS, now_ms
from tests.accounts.phones import refused
from tests.gateway.wire import frame, raw_stream, token_for
from tests.harness import Stack, eventually
from tests.tournament.entrants import (
    FEE_CENTS,
    GRANT_CENTS,
    QUICK,
    SERVICES,
    SHORT_KNOCKOUT,
    chair_of,
    check_paid,
    connected,
    fill,
    has_chips,
    play_out,
    quick_move,
    reaches,
    standings,
)

TWO_SHORT_ROUNDS = {"round_count": 2, "hands_per_round": 1}

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture(scope="module")
async def stack(database):
    games, settings = ("osphe", "thirteen", "pai_gow"), QUICK | {"blocked_words": ["rotten"]}
    async with Stack(SERVICES, games=games, database=database, settings=settings) as stack:
        yield stack


async def test_a_knockout_on_two_tables_is_paid_once_though_its_service_is_killed(stack):
    async with connected(stack, 7) as people:
        tournament_id = await fill(people, "osphe", knockout=SHORT_KNOCKOUT)
        results = []
        playing = asyncio.create_task(play_out(people, tournament_id, on_result=results.append))
        await eventually(lambda: results)
        await stack.restart("tournament")
        finished = await playing

        entries = await check_paid(stack, people, tournament_id)
        assert list(finished.prizes_cents) == [45_505, 24_502]
        assert (entries[0].place, entries[0].stack_cents) == (1, 7 * 300)
        assert len({result.table_id for result in results}) == 2
        assert all(result.tournament_id == tournament_id for result in results)
        [result] = [each async for each in people[0].tournaments.results(people[0].player_id)]
        assert result.entry.place in range(1, 8)
        # A private one is nobody else's business.
        assert not [each async for each in people[1].tournaments.results(people[0].player_id)]

        async def is_told():
            return [each.WhichOneof("kind") async for each in people[0].inbox.messages()] == [
                "tournament_finished"
            ]

        await eventually(is_told)


@pytest.mark.parametrize("game", ["thirteen", "pai_gow"])
async def test_rounds_are_scored_from_the_hands_that_were_played(stack, game):
    async with connected(stack, 5) as people:
        tournament_id = await fill(people, game, rounds=TWO_SHORT_ROUNDS)
        await play_out(people, tournament_id)

        entries = await check_paid(stack, people, tournament_id)
        paged = await standings(people[0], tournament_id, page_size=2)
        for entry in (*entries, *paged):
            entry.ClearField("revision")  # it rises until the last call has been answered
        assert entries == paged
        scores = {entry.player.player_id: entry.score for entry in entries}
        assert list(scores.values()) == sorted(scores.values(), reverse=True)
        for person in people:
            hands = [hand async for hand in person.history.hands(game)]
            own = [
                s for hand in hands for s in hand.seats if s.player.player_id == person.player_id
            ]
            assert len({hand.table_id for hand in hands}) == len(own) == 2
            assert scores[person.player_id] == 100 * sum(seat.points for seat in own)
        assert {e.player.display_name for e in entries} == {p.profile.display_name for p in people}


async def test_a_newcomer_plays_the_free_one_with_bots_at_once_and_it_opens_again(stack):
    async def offers():
        listed = [each.tournament async for each in ann.tournaments.listings("thirteen")]
        return {each.terms.fill_with_bots: each for each in listed}

    async with connected(stack, 2) as [ann, bob]:
        first = (await offers())[True]
        await ann.tournaments.enter(first.id)
        finished = await play_out([ann], first.id)

        assert (finished.entrant_count, finished.pool_cents) == (4, 0)
        assert sum(entry.player.bot for entry in await standings(ann, first.id)) == 3
        again = (await offers())[True]
        assert (again.series_id, again.status) == (first.series_id, pb.TOURNAMENT_STATUS_OPEN)
        ended = [each.tournament.id async for each in ann.tournaments.listings(ended=True)]
        assert ended == [first.id]
        assert not [each async for each in bob.tournaments.listings(ended=True)]
        await has_chips(ann, GRANT_CENTS)


@on_sqlite
async def test_fees_come_back_on_withdrawing_on_calling_off_and_with_too_few(stack):
    async with connected(stack, 2) as [ann, bob]:
        made = await ann.tournaments.create("osphe", fee_cents=FEE_CENTS, name="Friday")
        assert made.id not in [each.tournament.id async for each in bob.tournaments.listings()]
        async with aclosing(ann.tournaments.follow(made.id)) as changes:
            assert (await anext(changes)).entrant_count == 0
            await asyncio.gather(*(bob.tournaments.enter(made.id) for _ in range(3)))
            while (await anext(changes)).entrant_count != 1:
                pass
        await has_chips(bob, GRANT_CENTS - FEE_CENTS)
        assert [each.tournament.id for each in await bob.tournaments.my_entries()] == [made.id]
        await bob.tournaments.withdraw(made.id)
        await has_chips(bob, GRANT_CENTS)
        assert await bob.tournaments.entry(made.id) is None

        await bob.tournaments.enter(made.id)
        with refused("PERMISSION_DENIED"):
            await bob.tournaments.cancel(made.id)
        await ann.tournaments.cancel(made.id)
        await has_chips(bob, GRANT_CENTS)
        with refused("ENTRY_CLOSED"):
            await bob.tournaments.enter(made.id)

        soon = await fill([bob], "osphe", max_entrants=5, starts_at_ms=now_ms() + 1_500)
        cancelled = await reaches(bob, soon, pb.TOURNAMENT_STATUS_CANCELLED)
        assert cancelled.cancel_cause == pb.CANCEL_CAUSE_TOO_FEW_ENTRANTS
        await has_chips(bob, GRANT_CENTS)


async def test_of_many_who_race_for_two_places_only_two_pay(stack):
    async with connected(stack, 6) as people:
        made = await people[0].tournaments.create(
            "osphe", fee_cents=FEE_CENTS, max_entrants=2, starts_at_ms=now_ms() + DAY_MS
        )
        entering = (person.tournaments.enter(made.id) for person in people)
        outcomes = await asyncio.gather(*entering, return_exceptions=True)

        reasons = [getattr(outcome, "reason", "OK") for outcome in outcomes]
        assert sorted(reasons) == ["OK"] * 2 + ["TOURNAMENT_FULL"] * 4
        for person, reason in zip(people, reasons, strict=True):
            await has_chips(person, GRANT_CENTS - FEE_CENTS * (reason == "OK"))


@on_sqlite
async def test_what_cannot_be_done_is_refused_by_name(stack):
    async with connected(stack, 1) as [ann]:
        create = ann.tournaments.create
        for field, terms in {
            "name": {"name": "A rotten evening"},
            "added_cents": {"added_cents": 100},
            "starts_at_ms": {"starts_at_ms": now_ms() + 8 * DAY_MS},
            "max_entrants": {"max_entrants": 101},
        }.items():
            with refused("INVALID_ARGUMENT", field=field):
                await create("osphe", **terms)
        with refused("UNKNOWN_GAME"):
            await create("big_two")
        with refused("TOURNAMENT_NOT_FOUND"):
            await ann.tournaments.enter("nothing")

        dear = await create("osphe", fee_cents=GRANT_CENTS + 5, idempotency_key="dear")
        assert (
            await create("osphe", fee_cents=GRANT_CENTS + 5, idempotency_key="dear")
        ).id == dear.id
        with refused("KEY_REUSED"):
            await create("osphe", idempotency_key="dear")
        with refused("INSUFFICIENT_CHIPS", shortfall_cents=5):
            await ann.tournaments.enter(dear.id)

        for _ in range(4):
            await ann.tournaments.enter((await create("osphe")).id)
        with refused("LIMIT_REACHED"):
            await create("osphe")
        offers = [each.tournament async for each in ann.tournaments.listings()]
        fifth, sixth, *_ = (each.id for each in offers if each.series_id and each.terms.fee_cents)
        await ann.tournaments.enter(fifth)
        with refused("LIMIT_REACHED"):
            await ann.tournaments.enter(sixth)
        await ann.tournaments.withdraw(fifth)


async def test_the_banned_and_the_deleted_are_placed_last_and_unpaid(stack):
    async with connected(stack, 3) as people:
        maker, cheat, honest = people
        tournament_id = await fill(people, "osphe", name="The maker's own words")
        await chair_of(honest, tournament_id)
        with refused("TOURNAMENT_STARTED"):
            await honest.tournaments.withdraw(tournament_id)
        accounts = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
        await accounts.BanPlayer(BanPlayerRequest(player_id=cheat.player_id, reason="Cheating"))
        await maker.account.delete()

        await reaches(honest, tournament_id, pb.TOURNAMENT_STATUS_FINISHED)
        entries = await check_paid(stack, [honest], tournament_id)
        assert [e.player.player_id for e in entries] == [
            p.player_id for p in (honest, maker, cheat)
        ]
        assert [entry.status for entry in entries[1:]] == [pb.ENTRY_STATUS_DISQUALIFIED] * 2

        async def has_no_name():
            return not (await honest.tournaments.get(tournament_id)).terms.name

        await eventually(has_no_name)


@on_sqlite
async def test_maintenance_pauses_it_and_a_table_that_the_operator_closes_is_replaced(stack):
    tables = TableOperatorServiceStub(stack.operator_channel("table-osphe"))
    async with connected(stack, 2) as people:
        ann = people[0]
        tournament_id = await fill(people, "osphe", knockout=SHORT_KNOCKOUT)
        first_table = await chair_of(ann, tournament_id)
        await tables.SetMaintenance(SetMaintenanceRequest(on=True))
        await reaches(ann, tournament_id, pb.TOURNAMENT_STATUS_PAUSED)
        await tables.CloseTable(CloseTableRequest(table_id=first_table, void_hand=True))
        await tables.SetMaintenance(SetMaintenanceRequest(on=False))

        results = []
        await play_out(people, tournament_id, on_result=results.append)
        assert results
        assert first_table not in {result.table_id for result in results}
        await check_paid(stack, people, tournament_id)


@on_sqlite
async def test_a_stream_may_follow_only_so_many(stack):
    async with raw_stream(stack, "ws") as stream:
        await stream.hello(token_for(stack))
        await stream.send(frame(follow_tournaments={"tournament_ids": list("x" * 21)}))
        assert (await stream.until("goodbye"))[-1].goodbye.metadata["field"] == "tournament_ids"


@on_sqlite
async def test_a_guest_who_may_only_practise_may_enter_only_what_pays_nothing(stack):
    await stack.restart("accounts", guests="practice")
    async with connected(stack, 1) as [ann]:
        listed = [each.tournament async for each in ann.tournaments.listings("pai_gow")]
        with refused("PRACTICE_ONLY"):
            await ann.tournaments.enter(next(each.id for each in listed if each.terms.fee_cents))
        await ann.tournaments.enter((await ann.tournaments.create("pai_gow")).id)
    await stack.restart("accounts", guests="allowed")


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
async def test_a_second_replica_finishes_what_the_first_began(stack):
    second = await stack.add_replica("tournament")
    async with connected(stack, 2) as people:
        tournament_id = await fill(people, "osphe", knockout={"starting_stack_cents": 100})
        tables = [await each.watch(await chair_of(each, tournament_id)) for each in people]
        await stack.kill("tournament")

        async def play_until_it_closes(table):
            return [result async for result in table.play_hands(quick_move)]

        assert all(await asyncio.gather(*map(play_until_it_closes, tables)))

        async def one_has_all():
            balances = [(await person.wallet.balance()).available_cents for person in people]
            return sorted(balances) == [GRANT_CENTS - FEE_CENTS, GRANT_CENTS + FEE_CENTS]

        await eventually(one_has_all)
    await stack.start("tournament")
    await stack.stop(second)
