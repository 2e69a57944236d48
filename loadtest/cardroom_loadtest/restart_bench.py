"""How long moves wait when a full table host is killed, and has to replay all its hands.

    python -m cardroom_loadtest.restart_bench [--tables N] [--trials N] [--database D] [--json]

One host has all the Big Two tables, which are spread through their hands and make a move every two
seconds. It gets `kill -9`, and the supervisor starts it again. A trial ends when moves are quick.
"""

import json
import os
import signal
import statistics
import sys
import time
from collections import Counter
from dataclasses import asdict, dataclass

from cardroom_console.output import say
from cardroom_loadtest.benchmark import new_parser, within
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.plan import Plan
from cardroom_loadtest.load.run import Run, private_run
from cardroom_loadtest.load.target import audit_figures
from cardroom_room.topology import table_service
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.room.private import DatabaseName

GAME = "big_two"
TARGET_S = 5

_QUICK_S = 0.5  # no answer takes longer, once the host has recovered
_LOOK_EVERY_S = 0.25
_PATIENCE_S = 120


@dataclass(frozen=True, slots=True)
class Trial:
    first_answer_s: float  # from the kill
    longest_move_s: float
    recovered_s: float  # from the kill until the last slow answer
    stalled_tables: int
    errors: dict[str, int]


class RestartRun(Run):
    def trials(self, count: int) -> tuple[list[Trial], bool]:
        """And whether the ledger's audit then passed."""
        self._set_up()
        trials = [self._trial() for _ in range(count)]
        return trials, bool(audit_figures(self._target, self._say)["ledger_balanced"])

    def _trial(self) -> Trial:
        assert self._target.pids is not None
        self._sample("forget_stalls", find_children=False)
        self._say("Killing the host")
        os.kill(self._target.pids()[table_service(GAME)], signal.SIGKILL)
        killed_s = time.monotonic()
        time.sleep(_LOOK_EVERY_S)
        self._sample(None, find_children=False)  # answers that had left the host
        first_s = slow_s = longest_s = since_s = 0.0
        errors: Counter[str] = Counter()
        while not first_s or since_s < slow_s + self._plan.warm_up_s:
            time.sleep(_LOOK_EVERY_S)
            tally, sample = self._sample(None, find_children=False)
            errors += tally.errors
            if (since_s := sample.at_s - killed_s) > _PATIENCE_S:
                raise LoadTestError(f"The host had not recovered after {_PATIENCE_S} s.")
            if tally.answer_s:
                first_s, longest_s = first_s or since_s, max(longest_s, *tally.answer_s)
                slow_s = since_s if max(tally.answer_s) > _QUICK_S else slow_s or since_s
        return Trial(
            first_answer_s=round(first_s, 1),
            longest_move_s=round(longest_s, 1),
            recovered_s=round(slow_s, 1),
            stalled_tables=sample.gauges.stalled_tables,
            errors=dict(errors),
        )


def _in_words(trials: list[Trial], is_balanced: bool) -> str:
    lines = [
        f"First answer after {each.first_answer_s} s, longest move {each.longest_move_s} s, "
        f"recovered after {each.recovered_s} s; stalled tables: {each.stalled_tables}, "
        f"errors: {each.errors or 'none'}"
        for each in trials
    ]
    median_s = statistics.median(each.longest_move_s for each in trials)
    lines.append(f"The longest move took {median_s:g} s at the median (target: {TARGET_S} s).")
    return "\n".join([*lines, f"The ledger's audit {'passed' if is_balanced else 'failed'}."])


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--tables", type=within(), default=5_000)
    parser.add_argument("--trials", type=within(), default=3)
    parser.add_argument(
        "--database", choices=[name.value for name in DatabaseName], default="sqlite"
    )
    arguments = parser.parse_args()
    # People don't hurry after an outage. The shorter gap makes up for the pauses between hands.
    plan = Plan(
        arguments.tables,
        _PATIENCE_S,
        think_ms=1_900,
        game=GAME,
        matched_share=0,
        makes_up_time=False,
    )
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        with private_run(RestartRun, plan, arguments.database, say) as run:
            trials, is_balanced = run.trials(arguments.trials)
    except (LoadTestError, StartupError) as error:
        sys.exit(str(error))
    figures = {"trials": list(map(asdict, trials)), "ledger_balanced": is_balanced}
    print(json.dumps(figures) if arguments.json else _in_words(trials, is_balanced))
    sys.exit(not is_balanced)


if __name__ == "__main__":
    main()
