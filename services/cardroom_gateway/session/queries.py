"""Looks at the rankings that come over a play stream, for a fraction of a unary call's cost."""

import asyncio
import contextvars
from collections.abc import Callable

from cardroom_gateway.limits.addresses import Address
from cardroom_gateway.public_api import LEADERBOARD, UNARY_METHODS, Method
from cardroom_gateway.routing.forwarder import Forwarder
from cardroom_gateway.session.admission import Admission
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Query, Reply, ServerFrame
from cardroom_room.players.tokens import Identity
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.rpc.observation import ObservedCall

Send = Callable[[ServerFrame], None]


class Queries:
    """They count toward the same limits as unary calls, which bounds how many can wait."""

    def __init__(self, admission: Admission, forwarder: Forwarder) -> None:
        self._admission = admission
        self._forwarder = forwarder
        self._answering: set[asyncio.Task[None]] = set()  # the loop holds tasks only weakly

    def ask(self, query: Query, identity: Identity, address: Address, send: Send) -> None:
        method = UNARY_METHODS.get(query.method)
        if method is None or method.owner != LEADERBOARD:
            problem = "A query's method must be one of /cardroom.v1.LeaderboardService/."
            send(refused(query, Refusal(Reason.UNSUPPORTED, problem)))
        else:
            # Not `Service.spawn`, under which one client's fault would end the process.
            answer = self._answer(query, method, identity, address, send)
            task = asyncio.create_task(answer, context=contextvars.Context())
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def close(self) -> None:
        for task in self._answering:
            task.cancel()
        await asyncio.gather(*self._answering, return_exceptions=True)

    async def _answer(
        self, query: Query, method: Method, identity: Identity, address: Address, send: Send
    ) -> None:
        admission, forwarder = self._admission, self._forwarder
        try:
            with ObservedCall(method.path, {}):
                admission.limits.take(method.path, address, identity.player_id)
                admission.check_size(method, len(query.request))
                caller = Caller(identity.player_id, identity.session_id, address.text)
                response = await forwarder.forward(method, query.request, caller)
        except Refusal as refusal:
            send(refused(query, refusal))
        else:
            send(ServerFrame(reply=Reply(query_id=query.id, response=response)))


def refused(query: Query, refusal: Refusal) -> ServerFrame:
    return ServerFrame(reply=Reply(query_id=query.id, refusal=refusal.to_message()))
