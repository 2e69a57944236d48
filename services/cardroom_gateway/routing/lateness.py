"""How promptly one table host answers a gateway's commands."""

# One slow move must not read as an overload, nor an old one as the present.
MOVE_WEIGHT = 0.03
LONGEST_MOVE_S = 0.5
HOLDS_S = 2.0
LATE_S = 0.2


class Lateness:
    def __init__(self) -> None:
        self._move_s = 0.0  # a running mean
        self._move_noted_s = 0.0
        self._answered_s = 0.0  # when the host last answered a command
        self._answered_through_s = 0.0  # when the newest command that it has answered was asked

    def note_move(self, latency_s: float, now_s: float) -> None:
        """One that was answered, or given up on."""
        self._move_s += (min(latency_s, LONGEST_MOVE_S) - self._move_s) * MOVE_WEIGHT
        self._move_noted_s = now_s

    def note_answer(self, asked_s: float, now_s: float) -> None:
        """To a command of any kind."""
        self._answered_s = now_s
        if asked_s > self._answered_through_s:
            self._answered_through_s = asked_s

    def move_latency_ms(self, now_s: float) -> int:
        """The host is told this, and refuses new tables while it is high."""
        return round(self._move_s * 1000) if now_s < self._move_noted_s + HOLDS_S else 0

    def is_working_towards(self, asked_s: float, since_s: float) -> bool:
        """The host takes commands in order. It has answered since then, but only earlier ones."""
        return self._answered_s > since_s and self._answered_through_s <= asked_s

    def is_behind(self, now_s: float) -> bool:
        is_fresh = now_s < self._answered_s + HOLDS_S
        return is_fresh and self._answered_s > self._answered_through_s + LATE_S
