"""Puts the leaderboard together."""

import gc

from cardroom_leaderboard import store
from cardroom_leaderboard.api import LeaderboardApi, OperatorApi, RatingApi
from cardroom_leaderboard.keeper import Keeper
from cardroom_leaderboard.settings import LeaderboardSettings
from cardroom_proto.internal.v1 import bundle_pb2
from cardroom_proto.internal.v1 import leaderboard_pb2 as internal_pb2
from cardroom_proto.operator.v1 import leaderboard_pb2 as operator_pb2
from cardroom_proto.v1 import leaderboard_pb2
from cardroom_runtime import scheduling
from cardroom_runtime.bundles import BundleApi
from cardroom_runtime.service import Service, run_service

LONGEST_LOOK_S = 5.0


def run(settings: LeaderboardSettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_leaderboard")
        keeper = Keeper(service, database, *await database.read(store.load))
        gc.freeze()  # or every full collection would stall queries while it walks the boards
        service.spawn(keeper.save_every(settings.leaderboard_checkpoint_s))
        look_s = min(settings.leaderboard_checkpoint_s, LONGEST_LOOK_S)
        service.spawn(keeper.look_for_rebuilds_every(look_s))
        service.spawn(keeper.rebuild_when_asked())
        service.on_stop.push_async_callback(keeper.save)
        public = leaderboard_pb2.DESCRIPTOR.services_by_name["LeaderboardService"]
        api = LeaderboardApi(keeper, settings.games)
        service.expose(public, api)
        service.expose(
            bundle_pb2.DESCRIPTOR.services_by_name["BundleService"], BundleApi(public, api)
        )
        service.expose(
            internal_pb2.DESCRIPTOR.services_by_name["RatingService"],
            RatingApi(keeper, settings.games),
        )
        service.expose(
            operator_pb2.DESCRIPTOR.services_by_name["LeaderboardOperatorService"],
            OperatorApi(keeper),
        )

    scheduling.give_way_to_play()  # a checkpoint takes a core for a second or two
    return run_service("leaderboard", settings, start)
