"""Scheduling tournaments, and stepping in while they run."""

from typing import Annotated

import typer

from cardroom_admin.answers import Answer, columns, facts, when, when_if_ever, word_for
from cardroom_admin.client import AdminClient, first
from cardroom_admin.commands.options import Game, Key, Limit, PlayerId, key_or_new, time_ms
from cardroom_admin.recording import recorded
from cardroom_console.amounts import number, read_chips
from cardroom_proto.operator.v1 import tournament_pb2 as pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.tournament_pb2 import (
    CancelCause,
    EntryStatus,
    KnockoutTerms,
    RoundsTerms,
    Tournament,
    TournamentEntry,
    TournamentStatus,
    TournamentTerms,
)
from cardroom_proto.words import chips, counted
from cardroom_runtime.config.startup import StartupError

TournamentId = Annotated[
    str, typer.Argument(metavar="TOURNAMENT", help="A tournament's id, from `tournaments`.")
]


def _count(text: str) -> object:
    return typer.Option(min=0, max=2**31, metavar="N", help=text, show_default=False)


def _amount(text: str) -> object:
    return typer.Option(metavar="CHIPS", help=text, show_default=False)


async def tournaments(
    client: AdminClient,
    game: Game = None,
    ended: Annotated[bool, typer.Option("--ended", help="Those that have ended instead.")] = False,
    limit: Limit = 25,
) -> Answer:
    """List the tournaments that are open or under way, private ones too."""
    client.games(game)
    request = pb.ListAllTournamentsRequest(game=game or "", ended=ended)
    found: list[Tournament] = await first(
        limit, client.tournaments.ListAllTournaments, request, "tournaments"
    )
    rows = (
        (
            each.id,
            each.terms.game,
            _status(each),
            _start(each),
            each.entrant_count,
            number(each.terms.fee_cents),
            number(each.pool_cents),
            each.terms.name + (" (private)" if each.maker_id else ""),
        )
        for each in found
    )
    headings = ("Tournament", "Game", "Status", "Start", ">Entrants", ">Fee", ">Pool", "Name")
    return Answer({"tournaments": found}, columns(headings, rows, none="There are none."))


async def tournament(client: AdminClient, tournament_id: TournamentId, limit: Limit = 25) -> Answer:
    """Show a tournament, and its entrants with their tables and prizes."""
    request = pb.InspectTournamentRequest(tournament_id=tournament_id, page_size=1)
    head = await client.tournaments.InspectTournament(request)
    entries: list[TournamentEntry] = await first(
        limit, client.tournaments.InspectTournament, request, "entries"
    )
    is_knockout = head.tournament.terms.HasField("knockout")
    rows = (
        (
            each.place or "",
            each.player.player_id,
            word_for(EntryStatus.Name(each.status), "ENTRY_STATUS_"),
            number(each.stack_cents if is_knockout else each.score),
            number(each.prize_cents),
            each.table_id,
            each.player.display_name,
        )
        for each in entries
    )
    measure = ">Stack" if is_knockout else ">Score"
    headings = (">Place", "Player", "Status", measure, ">Prize", "Table", "Name")
    named = _facts(head.tournament) | {"Opens again": "yes" if head.repeats else ""}
    if count := head.unconfirmed_payment_count:
        named["Waiting for the ledger"] = counted(count, "call")
    data = {
        "tournament": head.tournament,
        "repeats": head.repeats,
        "unconfirmed_payment_count": count,
        "entries": entries,
    }
    return Answer(data, [*facts(named), "", *columns(headings, rows, none="Nobody has entered.")])


async def schedule_tournament(
    client: AdminClient,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    *,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Players see it.")],
    start: Annotated[
        str | None, typer.Option(metavar="TIME", help="Without it, it starts when it is full.")
    ] = None,
    repeat_minutes: Annotated[int, _count("From each start to the next.")] = 0,
    fee: Annotated[str, _amount("What each entrant pays into the pool.")] = "0",
    added: Annotated[str, _amount("What the house adds to the pool.")] = "0",
    min_entrants: Annotated[int, _count("With fewer at its start, it is cancelled.")] = 0,
    max_entrants: Annotated[int, _count("It is full with this many.")] = 0,
    bots: Annotated[bool, typer.Option("--bots", help="Bots take the empty places.")] = False,
    turn_seconds: Annotated[int, _count("One of the room's turn times.")] = 0,
    options: Annotated[
        list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="A house rule.")
    ] = None,
    stack: Annotated[str, _amount("Knockout: the starting stack.")] = "0",
    stakes: Annotated[str, _amount("Knockout: each level's stake, such as 10,20,50.")] = "",
    level_seconds: Annotated[int, _count("Knockout: the length of a level.")] = 0,
    late_entry_levels: Annotated[int, _count("Knockout: how long entry stays open.")] = 0,
    rounds: Annotated[int, _count("Rounds: how many there are.")] = 0,
    hands: Annotated[int, _count("Rounds: the hands in each.")] = 0,
    key: Key = None,
) -> Answer:
    """Open a public tournament for entries. Whatever is left out takes its default."""
    knockout = KnockoutTerms(
        starting_stack_cents=_cents(stack),
        stakes_cents=[_cents(stake) for stake in stakes.split(",") if stakes],
        level_seconds=level_seconds,
        late_entry_levels=late_entry_levels,
    )
    in_rounds = RoundsTerms(round_count=rounds, hands_per_round=hands)
    if knockout.ListFields() and in_rounds.ListFields():
        raise StartupError("Give the flags of a Knockout or those of Rounds, and not both.")
    terms = TournamentTerms(
        name=name,
        game=game,
        options=dict(option.partition("=")[::2] for option in options or ()),
        turn_seconds=turn_seconds,
        fee_cents=_cents(fee),
        added_cents=_cents(added),
        min_entrants=min_entrants,
        max_entrants=max_entrants,
        starts_at_ms=time_ms("--start", start),
        repeat_minutes=repeat_minutes,
        fill_with_bots=bots,
        knockout=knockout if knockout.ListFields() else None,
        rounds=in_rounds if in_rounds.ListFields() else None,
    )
    request = pb.ScheduleTournamentRequest(idempotency_key=(key := key_or_new(key)), terms=terms)
    shown = {"game": game, "name": name, "start": start, "fee": fee, "added": added, "key": key}
    async with recorded(client, "schedule-tournament", "", unrecorded=False, **shown) as action:
        try:
            opened = (await client.tournaments.ScheduleTournament(request)).tournament
        except Refusal as refusal:
            if refusal.retryable or refusal.reason == Reason.INTERNAL:
                refusal.add_note(f"It may have been opened: repeat it with --key {key}")
            raise
        action.detail = f"Opened {opened.id}."
    return _answer(opened)


async def end_series(client: AdminClient, tournament_id: TournamentId) -> Answer:
    """Make an open sit-and-go or recurring tournament the last of its series."""
    request = pb.EndSeriesRequest(tournament_id=tournament_id)
    async with recorded(client, "end-series", tournament_id):
        last = (await client.tournaments.EndSeries(request)).tournament
    return Answer({"tournament": last}, [f"No tournament will follow {last.id}."])


async def pause_tournament(client: AdminClient, tournament_id: TournamentId) -> Answer:
    """Stop a tournament's clock, and deal no more once the hands in play have ended."""
    request = pb.PauseTournamentRequest(tournament_id=tournament_id)
    async with recorded(client, "pause-tournament", tournament_id):
        return _answer((await client.tournaments.PauseTournament(request)).tournament)


async def resume_tournament(client: AdminClient, tournament_id: TournamentId) -> Answer:
    """Let a paused tournament go on."""
    request = pb.ResumeTournamentRequest(tournament_id=tournament_id)
    async with recorded(client, "resume-tournament", tournament_id):
        return _answer((await client.tournaments.ResumeTournament(request)).tournament)


async def cancel_tournament(client: AdminClient, tournament_id: TournamentId) -> Answer:
    """End a tournament now: refund its fees, or after its first hand share out its pool."""
    request = pb.CancelTournamentRequest(tournament_id=tournament_id)
    async with recorded(client, "cancel-tournament", tournament_id):
        return _answer((await client.tournaments.CancelTournament(request)).tournament)


async def disqualify(
    client: AdminClient, tournament_id: TournamentId, player_id: PlayerId
) -> Answer:
    """Place an entrant last and unpaid, for good."""
    request = pb.DisqualifyEntrantRequest(tournament_id=tournament_id, player_id=player_id)
    async with recorded(client, "disqualify", player_id, tournament=tournament_id):
        changed = (await client.tournaments.DisqualifyEntrant(request)).tournament
    return Answer({"tournament": changed}, [f"{player_id} is disqualified from {changed.id}."])


def _cents(amount: str) -> int:
    try:
        return read_chips(amount)
    except ValueError as error:
        raise StartupError(str(error)) from None


def _answer(shown: Tournament) -> Answer:
    return Answer({"tournament": shown}, facts(_facts(shown)))


def _facts(shown: Tournament) -> dict[str, object]:
    terms = shown.terms
    return {
        "Tournament": shown.id,
        "Name": terms.name,
        "Game": terms.game,
        "Private, made by": shown.maker_id,
        "Status": _status(shown),
        "Start": _start(shown),
        "End": when_if_ever(shown.ended_at_ms),
        "Entrants": f"{shown.entrant_count:,} of at most {terms.max_entrants:,}",
        "Level" if terms.HasField("knockout") else "Round": shown.stage or "",
        "Tables": shown.table_count or "",
        "Fee": chips(terms.fee_cents),
        "Pool": chips(shown.pool_cents),
    }


def _status(shown: Tournament) -> str:
    status = word_for(TournamentStatus.Name(shown.status), "TOURNAMENT_STATUS_")
    cause = word_for(CancelCause.Name(shown.cancel_cause), "CANCEL_CAUSE_")
    return f"{status} ({cause})" if shown.cancel_cause else status


def _start(shown: Tournament) -> str:
    at_ms = shown.started_at_ms or shown.terms.starts_at_ms
    return when(at_ms) if at_ms else "when full"
