"""A series is a public sit-and-go or a recurring tournament. It always has one that is open."""

import itertools
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo

from cardroom_proto.v1.tournament_pb2 import TournamentTerms

_DAY_MINUTES = 24 * 60


@dataclass(frozen=True, slots=True)
class Series:
    id: str
    terms: TournamentTerms
    realm: str = ""
    in_settings: bool = False


def next_terms(terms: TournamentTerms, after_ms: int, zone: tzinfo) -> TournamentTerms | None:
    """Those of the first that starts after this time, if there is one."""
    following = TournamentTerms()
    following.CopyFrom(terms)
    if 0 < terms.starts_at_ms <= after_ms:
        if not terms.repeat_minutes:
            return None
        missed = (after_ms - terms.starts_at_ms) // (terms.repeat_minutes * 60_000)
        starts_ms = (_start_ms(terms, turn, zone) for turn in itertools.count(missed))
        following.starts_at_ms = next(start_ms for start_ms in starts_ms if start_ms > after_ms)
    return following


def _start_ms(terms: TournamentTerms, turn: int, zone: tzinfo) -> int:
    """One that repeats after whole days keeps its time of day when summer time starts or ends."""
    minutes = turn * terms.repeat_minutes
    if terms.repeat_minutes % _DAY_MINUTES:
        return terms.starts_at_ms + minutes * 60_000
    first = datetime.fromtimestamp(terms.starts_at_ms / 1000, zone)
    return round((first + timedelta(minutes=minutes)).timestamp() * 1000)
