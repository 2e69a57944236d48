"""One tenure of one shard."""

from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Shard:
    """Taking the shard again makes a new object, so work left from this tenure shows as stale."""

    number: int
    epoch: int
    held: bool = True
