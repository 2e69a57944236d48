"""A generator process. It takes its share, then orders, on the socket that its argument names.

An order names a step of `Population` to start, or is None. Either is answered with a `Reading`.
The process ends when that socket closes, however its parent ends.
"""

import asyncio
import gc
import os
import sys
import traceback
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

import uvloop

from cardroom_loadtest.load.generator.calls import is_for_our_address
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.population import Population
from cardroom_loadtest.load.tally import Reading, Tally
from cardroom_proto.refusals import Refusal
from cardroom_runtime.process.tuning import tune_process


class Worker:
    def __init__(self, parent: "Connection[Any, Any]") -> None:
        self._parent = parent
        self._context = Context(parent.recv())
        self._population = Population(self._context)
        self._step_ended_s: float | None = None
        self._failure: str | None = None
        self._context.loop.set_exception_handler(self._note_fault)
        self._context.loop.add_reader(parent.fileno(), self._on_order)
        # uvloop has made it non-blocking, and a reading may be larger than the socket's buffer.
        os.set_blocking(parent.fileno(), True)

    def _on_order(self) -> None:
        try:
            if (step := self._parent.recv()) is not None:
                self._step_ended_s = None
                self._context.spawn(self._take(step))
            tally, self._context.tally = self._context.tally, Tally()
            now_s = monotonic()
            self._parent.send(
                Reading(tally, self._population.gauges(), now_s, self._step_ended_s, self._failure)
            )
        except (EOFError, OSError):
            os._exit(0)  # the kernel closes thousands of sockets faster than we would

    async def _take(self, step: str) -> None:
        try:
            await getattr(self._population, step)()
        except Refusal as refusal:
            self._failure = f"The room turned the players away: {refusal}"
            if is_for_our_address(refusal):
                self._failure += " Add this machine to its gateways' limit_exempt_networks."
        self._step_ended_s = monotonic()

    def _note_fault(self, _loop: asyncio.AbstractEventLoop, fault: dict[str, Any]) -> None:
        """A fault of our own would make every figure doubtful, so it ends the test."""
        if self._failure is None:
            if error := fault.get("exception"):
                traceback.print_exception(error)
            self._failure = f"A generator process failed: {error or fault['message']!r}."


async def _serve(socket_number: int) -> None:
    Worker(Connection(socket_number))
    await asyncio.Event().wait()


if __name__ == "__main__":
    gc.disable()  # until the tables are seated
    tune_process()
    uvloop.run(_serve(int(sys.argv[1])))
