"""The detector's state. It is stored with the feed's cursor, so each hand counts exactly once."""

from dataclasses import astuple, dataclass

import msgspec
import sqlalchemy as sa

from cardroom_ledger.domain.dumping import FLAG_EVERY_MS, IDLE_MS, Detector, Run, results_of
from cardroom_ledger.domain.rewards import Streak
from cardroom_ledger.store import schema
from cardroom_ledger.store.entries import entries_after
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.ledger_pb2 import DumpingFlag, LedgerEvent
from cardroom_runtime.feeds import feed
from cardroom_runtime.feeds.follower import store_cursor, stored_cursor
from cardroom_runtime.sql.bulk import Row, delete_rows, select_rows, write_rows

SLICE_EVENTS = 250
SLICE_RUNS = 1_000

_SOURCE = "ledger"
_read_run = msgspec.json.Decoder(Run).decode


@dataclass(frozen=True, slots=True)
class Findings:
    """Of the events numbered above `after` and up to `through`."""

    after: int
    through: int
    runs: list[Row]
    ended_keys: list[str]
    flags: list[DumpingFlag]
    flagged: list[Row]
    giver_ids: set[str]


def examine(connection: sa.Connection) -> Findings:
    """The next slice of the feed. It only reads, so no settlement waits for it."""
    after = stored_cursor(connection, _SOURCE)
    entries = entries_after(connection, after, SLICE_EVENTS)
    events = list(map(LedgerEvent.FromString, entries.values()))
    hands = [(event, results_of(event)) for event in events]
    results = [result for _, results in hands for result in results]
    stored = select_rows(connection, schema.runs.c.key, [result.key for result in results])
    receivers = [result.receiver_id for result in results]
    flagged = select_rows(connection, schema.flagged_players.c.player_id, receivers)
    flagged_at_ms: dict[str, int] = dict(flagged)
    runs = {key: _read_run(state) for key, _, state in stored}
    detector = Detector(runs, flagged_at_ms)
    flags = [flag for event, results in hands for flag in detector.watch(event, results)]
    return Findings(
        after,
        after + len(events),
        runs=[(key, run.last_at_ms, msgspec.json.encode(run)) for key, run in runs.items()],
        ended_keys=[key for key, _, _ in stored if key not in runs],
        flags=flags,
        flagged=[(id_, flagged_at_ms[id_]) for id_ in {flag.receiver_id for flag in flags}],
        giver_ids=detector.giver_ids,
    )


def record(
    connection: sa.Connection, findings: Findings, now_ms: int, reward_pause_ms: int = 0
) -> FeedPage:
    """Does nothing if another replica has recorded these events meanwhile."""
    if stored_cursor(connection, _SOURCE, lock=True) != findings.after:
        return FeedPage()
    store_cursor(connection, _SOURCE, findings.through)
    write_rows(connection, schema.runs, findings.runs, ["last_at_ms", "state"])
    delete_rows(connection, schema.runs.c.key, findings.ended_keys)
    write_rows(connection, schema.flagged_players, findings.flagged, ["flagged_at_ms"])
    events = [LedgerEvent(dumping_flag=flag, booked_at_ms=now_ms) for flag in findings.flags]
    page = feed.append(connection, [(None, event) for event in events])
    if reward_pause_ms:  # after the append, which takes the lock that claims hold
        paused = [
            Streak(id_, paused_until_ms=now_ms + reward_pause_ms) for id_ in findings.giver_ids
        ]
        write_rows(connection, schema.streaks, list(map(astuple, paused)), ["paused_until_ms"])
    return page


def forget_idle(connection: sa.Connection, after_key: str, now_ms: int) -> str | None:
    """Of the next slice of runs. Returns the key to go on from, or None at the end."""
    stored_cursor(connection, _SOURCE, lock=True)  # so that it can't deadlock with `record`
    runs, flagged = schema.runs, schema.flagged_players
    query = sa.select(runs.c.key, runs.c.last_at_ms).where(runs.c.key > after_key)
    rows = connection.execute(query.order_by(runs.c.key).limit(SLICE_RUNS)).all()
    delete_rows(connection, runs.c.key, [key for key, at_ms in rows if now_ms - at_ms > IDLE_MS])
    if len(rows) == SLICE_RUNS:
        return str(rows[-1].key)
    connection.execute(flagged.delete().where(flagged.c.flagged_at_ms < now_ms - FLAG_EVERY_MS))
    return None
