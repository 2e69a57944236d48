"""`HistoryService`: finished hands, notices and recent chat."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import history_pb2 as pb
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.rpc.callers import Caller
from cardroom_room.tables.ids import no_such_table
from cardroom_room.text.fields import check_key
from cardroom_runtime.rate_limit import RateLimit
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.database import Database
from cardroom_table.api.replays import replay_of
from cardroom_table.api.reviews import review_request
from cardroom_table.domain import views
from cardroom_table.domain.parts import names
from cardroom_table.domain.table import Phase
from cardroom_table.host.host import Host
from cardroom_table.host.profiles import Profiles
from cardroom_table.host.review_runner import ReviewRunner
from cardroom_table.store import chat, history, notices

NOTICES_A_CALL = 50


class HistoryApi:
    def __init__(
        self,
        database: Database,
        host: Host,
        profiles: Profiles,
        mask: Callable[[str], str],
        reviews: ReviewRunner,
    ) -> None:
        self._reviews = reviews
        self._mask = mask
        self._database = database
        self._host = host
        self._profiles = profiles
        replays = host.settings.max_replays_per_minute
        self._replay_limit = RateLimit(
            replays, 60, "max_replays_per_minute", f"You may have {replays} replays a minute."
        )

    async def get_hand(self, request: pb.GetHandRequest, caller: Caller) -> pb.GetHandResponse:
        result = await self._finished_hand(request.hand_id, caller)
        return pb.GetHandResponse(hand=(await self._views([result], caller))[0])

    async def get_replay(
        self, request: pb.GetReplayRequest, caller: Caller
    ) -> pb.GetReplayResponse:
        self._replay_limit.take(caller.player_id, time.monotonic())
        result = await self._finished_hand(request.hand_id, caller)
        return await replay_of(result, caller.player_id, as_text=request.as_text)

    async def get_review(
        self, request: pb.GetReviewRequest, caller: Caller
    ) -> pb.GetReviewResponse:
        result = await self._finished_hand(request.hand_id, caller)
        review = await self._reviews.review(review_request(result, caller.player_id))
        return pb.GetReviewResponse(review=review)

    async def _finished_hand(self, hand_id: str, caller: Caller) -> HandResult:
        check_key("hand_id", hand_id)
        if found := await self._database.read(partial(history.find_hand, hand_id=hand_id)):
            result, public = found
            if public or any(seat.player.player_id == caller.player_id for seat in result.seats):
                return result
        raise Refusal(Reason.NOT_FOUND, "There is no such finished hand.")

    async def list_hands(
        self, request: pb.ListHandsRequest, caller: Caller
    ) -> pb.ListHandsResponse:
        size = paging.page_size(request.page_size)
        page, next_token = await self._database.read(
            lambda sql: history.hands_of(sql, caller.player_id, size, request.page_token)
        )
        return pb.ListHandsResponse(
            hands=await self._views(page, caller), next_page_token=next_token
        )

    async def list_notices(
        self, _request: pb.ListNoticesRequest, caller: Caller
    ) -> pb.ListNoticesResponse:
        newest = partial(notices.newest, player_id=caller.player_id, limit=NOTICES_A_CALL)
        return pb.ListNoticesResponse(notices=await self._database.read(newest))

    async def dismiss_notices(
        self, request: pb.DismissNoticesRequest, caller: Caller
    ) -> pb.DismissNoticesResponse:
        if len(request.ids) > NOTICES_A_CALL:
            raise invalid("ids", f"may have at most {NOTICES_A_CALL} entries")
        ids = [check_key("ids", each) for each in request.ids]
        await self._database.write(partial(notices.dismiss, player_id=caller.player_id, ids=ids))
        return pb.DismissNoticesResponse()

    async def list_chat(self, request: pb.ListChatRequest, caller: Caller) -> pb.ListChatResponse:
        if (live := await self._host.fetch(request.table_id)) is None:
            raise no_such_table()
        live.table.check_may_watch(caller.player_id)
        if live.table.phase is Phase.CLOSED:  # what is left is only evidence
            await live.stored()
            return pb.ListChatResponse()
        stored = await self._database.read(partial(chat.recent, table_id=request.table_id))
        lines = [
            line
            for line in stored
            if line.number > request.after_number
            and live.table.chat.hears(caller.player_id, line.sender.player_id)
        ]
        held_names = live.table.seats.names_held()
        await live.stored()
        if lines:
            blocked = set((await self._profiles.blocks(caller.player_id)).blocked_ids)
            lines = [line for line in lines if line.sender.player_id not in blocked]
        profiles = await self._profiles.read({line.sender.player_id for line in lines})
        for line in lines:
            line.sender.MergeFrom(profiles.get(line.sender.player_id, Profile()))
            line.text = self._mask(line.text)
        speakers = {line.sender.player_id: line.sender.display_name for line in lines}
        shown = names.of_speakers(held_names, speakers)
        for line in lines:
            line.sender.display_name = shown[line.sender.player_id]
        return pb.ListChatResponse(messages=[line for line in lines if not line.sender.deleted])

    async def _views(self, results: Sequence[HandResult], caller: Caller) -> list[HandResult]:
        profiles = await self._profiles.players_of(results)
        shown = []
        for result in results:
            shown.append(views.result_view(result, profiles, caller.player_id))
            await asyncio.sleep(0)  # a page of hands with hidden cards would hold up the tables
        return shown
