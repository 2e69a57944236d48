"""How long to wait before trying again."""

import random


class Backoff:
    """Doubles up to a ceiling, with jitter so that many callers don't return together."""

    def __init__(self, first_s: float = 0.05, longest_s: float = 1.0) -> None:
        self._first_s = first_s
        self._longest_s = longest_s
        self._next_s = first_s

    def delay_s(self) -> float:
        delay_s, self._next_s = self._next_s, min(self._next_s * 2, self._longest_s)
        return random.uniform(delay_s / 2, delay_s)

    def reset(self) -> None:
        self._next_s = self._first_s
