"""The matchmaker's process."""

from functools import partial

from cardroom_matchmaking.api import MatchmakingApi
from cardroom_matchmaking.clients.party_accounts import PartyAccounts
from cardroom_matchmaking.matchmaker import Matchmaker
from cardroom_matchmaking.party_api import PartyApi
from cardroom_matchmaking.party_leavers import PartyLeavers
from cardroom_matchmaking.settings import MatchmakingSettings
from cardroom_matchmaking.store.running_tables import MatchedTableProjection
from cardroom_matchmaking.store.transactions import Store
from cardroom_proto.internal.v1 import matchmaking_pb2 as presence_pb2
from cardroom_proto.v1 import matchmaking_pb2, party_pb2
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_room.players.news import PlayerNews
from cardroom_room.service import Service, run_service
from cardroom_room.tables.hosts import TableHosts

WINDOW_S = 0.2


def run(settings: MatchmakingSettings) -> int:
    async def start(service: Service) -> None:
        database = await service.open_database("cardroom_matchmaking")
        party_changed = ServerFrame(party_changed=party_pb2.PartyChanged())
        tell_of_party = partial(PlayerNews(service).send, frame=party_changed)
        store = Store(settings, database, service.open_feed(database).announce, tell_of_party)
        await MatchedTableProjection().follow(service, database, settings.games, WINDOW_S)
        hosts = TableHosts(service, settings)
        matchmaker = Matchmaker(service, store, hosts)
        api = MatchmakingApi(service, store, matchmaker, hosts)
        service.expose(matchmaking_pb2.DESCRIPTOR.services_by_name["MatchmakingService"], api)
        service.expose(presence_pb2.DESCRIPTOR.services_by_name["PresenceService"], api)
        accounts = PartyAccounts(service.channel("accounts"))
        party_api = PartyApi(store, accounts)
        service.expose(party_pb2.DESCRIPTOR.services_by_name["PartyService"], party_api)
        service.spawn(PartyLeavers(service, store, accounts).check_everyone())
        service.spawn(matchmaker.match_forever())
        service.spawn(matchmaker.sweep_forever())

    return run_service("matchmaking", settings, start)
