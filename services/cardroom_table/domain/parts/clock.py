"""A table's deadlines, by a steady clock. None is stored: a restart gives everyone full time."""

from collections.abc import Collection, Hashable


class Clock:
    __slots__ = (
        "_began_ms",
        "_cut_off",
        "_decision",
        "deadlines_ms",
        "pause_ends_ms",
        "started_ms",
    )

    def __init__(self) -> None:
        self.pause_ends_ms = 0  # before a deal, or for entropy
        self.started_ms: dict[str, int] = {}  # when each awaited player's turn began
        self.deadlines_ms: dict[str, int | None] = {}  # as of the last `wait_for`
        self._decision: Hashable = None
        self._began_ms = 0
        # Those whom an outage of ours cut off: when their time restarts, or None while it lasts.
        self._cut_off: dict[str, int | None] = {}

    def wait_for(
        self, decision: Hashable, players: Collection[str], turn_ms: int | None, now_ms: int
    ) -> None:
        """All clocks of a decision start together, so coming late to one can't prolong it."""
        if decision != self._decision:
            self._decision, self._began_ms = decision, now_ms
            self.started_ms = dict.fromkeys(players, now_ms)
        else:
            self.started_ms = {p: self.started_ms.get(p, self._began_ms) for p in players}
        self.deadlines_ms.clear()
        if turn_ms is not None:
            for player, started_ms in self.started_ms.items():
                self.deadlines_ms[player] = self.after_ms(player, started_ms, turn_ms)

    def after_ms(self, player: str, since_ms: int, allowed_ms: int) -> int | None:
        """When an allowance of time ends. An outage restarts it, and while one lasts it can't."""
        restart_ms = self._cut_off.get(player, since_ms)
        return None if restart_ms is None else max(since_ms, restart_ms) + allowed_ms

    def suspend(self, player: str, until_ms: int | None) -> None:
        self._cut_off[player] = until_ms

    def resume(self, player: str, now_ms: int) -> None:
        """Restart the turn of a player who was cut off, in full."""
        if player not in self._cut_off:
            return
        restart_ms = self._cut_off.pop(player)
        if player in self.started_ms:
            restart_ms = now_ms if restart_ms is None else min(restart_ms, now_ms)
            self.started_ms[player] = max(self.started_ms[player], restart_ms)

    def forget(self, player: str) -> None:
        self._cut_off.pop(player, None)
