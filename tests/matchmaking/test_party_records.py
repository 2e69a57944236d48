"""Parties and their tickets in a real database, with the clock in the test's hands."""

import pytest

from cardroom_matchmaking.domain.requests import Submission, TicketSpec
from cardroom_matchmaking.store import parties, seatings
from cardroom_matchmaking.store.submissions import submit
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PARTY
from tests.lobby.room import reason_of, refusal_of
from tests.matchmaking.test_records import driver, opened  # noqa: F401


class Parties:
    def __init__(self, driver):  # noqa: F811
        self.driver, self.run, self._keys = driver, driver.run, 0

    async def form(self, names, invited=""):
        for name in names[1:] + invited:
            party = await self.run(parties.invite, names[0], name)
        for name in names[1:]:
            await self.run(parties.join, party.id, name)
        return party.id

    async def players(self, party_id):
        party = await self.run(parties.get, party_id)
        return "".join(party.member_ids), "".join(party.invited_at_ms)

    async def ask(self, party_id, *names, **changes):
        """A ticket for each, in one batch. Returns why each was refused, or ""."""
        self._keys += 1
        spec = TicketSpec("", "big_two", 1_000, 0, False, party_id=party_id)
        specs = [spec._replace(player_id=name, **changes.get(name, {})) for name in names]
        answers = await self.run(submit, [Submission(s, str(self._keys), 1_000) for s in specs])
        for name, answer in zip(names, answers, strict=True):
            if not isinstance(answer, Refusal):
                self.driver._ticket_ids[name] = answer.ticket.id
        await self.driver.report(names)
        return [getattr(answer, "reason", "") for answer in answers]

    async def being_seated(self, names):
        party_id = await self.form(names, invited="z")
        await self.ask(party_id, *names)
        await self.driver.later(5_000, present=names)
        [seating] = await self.driver.cycle()
        return party_id, seating


@pytest.fixture
def it(driver):  # noqa: F811
    return Parties(driver)


async def test_only_the_leader_invites_and_removes_up_to_the_limit(it):
    it.driver.configure(max_party_size=3)
    party_id = await it.form("ab", invited="c")
    full = await refusal_of(it.run(parties.invite, "a", "d"))
    assert (full.reason, full.metadata["limit"]) == ("PARTY_FULL", "3")
    assert await reason_of(it.run(parties.invite, "a", "c")) == ""
    assert await reason_of(it.run(parties.invite, "b", "d")) == "NOT_PARTY_LEADER"
    assert await reason_of(it.run(parties.remove, party_id, "b", "a")) == "NOT_PARTY_LEADER"
    assert await reason_of(it.run(parties.join, party_id, "d")) == "PARTY_NOT_FOUND"
    await it.run(parties.remove, party_id, "c", "a")
    assert await it.players(party_id) == ("ab", "c")
    await it.run(parties.remove, party_id, "a", "c")
    assert await reason_of(it.run(parties.join, party_id, "c")) == "PARTY_NOT_FOUND"


async def test_the_lead_passes_on_and_a_party_of_one_ends(it):
    party_id = await it.form("acb", invited="d")
    await it.run(parties.leave, party_id, ["a"])
    assert await it.players(party_id) == ("cb", "")
    await it.run(parties.leave, party_id, ["b"])
    assert await it.driver.row_counts() == {}


async def test_crossed_invitations_make_one_party_and_nobody_is_in_two(it):
    first, second = await it.form("a", invited="b"), await it.form("b", invited="a")
    await it.run(parties.join, first, "b")
    assert await reason_of(it.run(parties.join, second, "a")) == "PARTY_NOT_FOUND"
    third = await it.form("c", invited="b")
    refusal = await refusal_of(it.run(parties.join, third, "b"))
    assert (refusal.reason, refusal.metadata["party_id"]) == ("ALREADY_IN_PARTY", first)


async def test_a_party_ends_when_it_has_long_been_idle(it):
    idle_id, busy_id = await it.form("ab"), await it.form("cd")
    it.driver.now_ms += it.driver.settings.party_idle_ms
    await it.ask(busy_id, "c")
    it.driver.now_ms += 1
    await it.run(parties.forget_idle)
    assert [await it.players(idle_id), await it.players(busy_id)] == [("", ""), ("cd", "")]


async def test_a_ticket_must_fit_the_party(it):
    party_id = await it.form("abcd", invited="z")
    other_terms = {"b": {"stake_cents": 2_000}, "c": {"decline_bots": True}}
    differ = ["PARTY_TERMS_DIFFER"] * 2
    assert await it.ask(party_id, *"abcz", **other_terms) == ["", *differ, "PARTY_NOT_FOUND"]
    assert await it.ask(party_id, *"bc", **other_terms) == differ
    await it.run(parties.join, party_id, "z")
    assert await it.ask(party_id, "a") == ["PARTY_TOO_LARGE"]
    assert await it.ask(await it.form("x", invited="y"), "x") == ["PARTY_TOO_SMALL"]


async def test_nobody_is_seated_until_all_have_asked_and_then_the_wait_begins(it):
    party_id = await it.form("ab")
    await it.ask(party_id, "a")
    await it.driver.later(119_000, present="ab")
    assert await it.driver.cycle() == []
    assert not (await it.driver.ticket("a")).HasField("bots_at_ms")
    await it.ask(party_id, "b")
    assert (await it.driver.ticket("a")).bots_at_ms == it.driver.now_ms + 5_000
    assert await it.driver.cycle() == []
    await it.driver.later(5_000, present="a")
    assert await it.driver.cycle() == []
    await it.driver.report(present="b")
    [seating] = await it.driver.cycle()
    assert sorted(seating.player_ids) == ["a", "b"]
    assert (seating.request.config.kind, seating.request.bot_count) == (TABLE_KIND_PARTY, 2)


async def test_one_ticket_that_ends_takes_the_others_with_it(it):
    party_id = await it.form("abc", invited="d")
    await it.ask(party_id, *"ab")
    await it.driver.cancel("b")
    assert await it.driver.states("ab") == ["PARTY_SEARCH_ENDED", "CANCELLED"]
    assert (await it.driver.ticket("a")).failure.metadata["player_id"] == "b"

    await it.ask(party_id, *"ab")
    await it.driver.later(120_000, present="ab")
    await it.driver.cycle()
    assert await it.driver.states("ab") == ["PARTY_NOT_READY"] * 2

    await it.ask(party_id, *"abc")
    await it.run(parties.join, party_id, "d")
    assert await it.driver.states("abc") == ["PARTY_CHANGED"] * 3


async def test_a_member_whom_the_table_refuses_ends_the_search(it):
    _, seating = await it.being_seated("ab")
    poor = Refusal(Reason.INSUFFICIENT_CHIPS, "Too few.", player_id="b")
    await it.run(seatings.give_up, seating, poor)
    assert await it.driver.states("ab") == ["PARTY_SEARCH_ENDED", "INSUFFICIENT_CHIPS"]


@pytest.mark.parametrize("seated", [True, False])
async def test_a_change_during_a_seating_leaves_the_table_the_last_word(it, seated):
    party_id, seating = await it.being_seated("ab")
    await it.run(parties.join, party_id, "z")
    await it.ask(party_id, "z")
    await it.driver.cancel("z")
    assert await it.driver.states("ab") == ["WAITING"] * 2
    await (it.run(seatings.succeed, seating) if seated else it.run(seatings.give_up, seating, None))
    assert await it.driver.states("ab") == ["MATCHED" if seated else "CANCELLED"] * 2
