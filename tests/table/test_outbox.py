"""When a busy host calls the ledger, on simulated time."""

import asyncio
from types import SimpleNamespace

import pytest

from cardroom_proto.internal.v1.ledger_pb2 import ApplyResponse, Operation, Outcome
from cardroom_table.domain.effects import AskLedger, Urgency
from cardroom_table.host import outbox
from tests.table.simulated_host import run


class Asker:
    held = True

    def __init__(self):
        self.steps = []

    def notify(self, answer):
        self.steps.append([number for number, _ in answer.outcomes])


@pytest.mark.parametrize(
    ("urgency", "window_s"),
    [
        (Urgency.PLAY, outbox.HURRIED_WINDOW_S),
        (Urgency.CHAIR, outbox.CHAIRS_WINDOW_S),
        (Urgency.NOTHING, outbox.WINDOW_S),
    ],
)
def test_requests_gather_for_as_long_as_their_urgency_allows(monkeypatch, urgency, window_s):
    async def main():
        now_s, calls_s = asyncio.get_running_loop().time, []
        monkeypatch.setattr("cardroom_runtime.batcher.time", SimpleNamespace(monotonic=now_s))

        async def apply(request):
            calls_s.append(now_s())
            return ApplyResponse(outcomes=[Outcome() for _ in request.operations])

        sender = outbox.Outbox(SimpleNamespace(Apply=apply), load=lambda: 1)
        running, table, other = asyncio.create_task(sender.run()), Asker(), Asker()
        await asyncio.sleep(1)
        for number, asker in enumerate([table, table, other, table]):
            sender.add(asker, AskLedger(number, Operation(), urgency))
            await asyncio.sleep(0.001)
        await asyncio.sleep(1)
        running.cancel()
        assert calls_s == pytest.approx([1, 1 + window_s])
        assert (table.steps, other.steps) == ([[0], [1, 3]], [[2]])

    run(main())
