"""The calls that clients may make, and the service behind each."""

from dataclasses import dataclass

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardroom_proto.v1 import (
    account_pb2,
    brand_pb2,
    friends_pb2,
    history_pb2,
    inbox_pb2,
    leaderboard_pb2,
    lobby_pb2,
    looks_pb2,
    matchmaking_pb2,
    party_pb2,
    play_pb2,
    tournament_pb2,
    wallet_pb2,
)
from cardroom_room.brand.settings import BrandSettings
from cardroom_room.rpc.callers import OPEN_READS
from cardroom_room.topology import GATEWAY, TOURNAMENT
from cardroom_runtime.rpc.server import method_path

TABLE_HOSTS = "table"
LEADERBOARD = "leaderboard"
OWNERS: dict[ServiceDescriptor, str] = {
    account_pb2.DESCRIPTOR.services_by_name["AccountService"]: "accounts",
    friends_pb2.DESCRIPTOR.services_by_name["FriendService"]: "accounts",
    looks_pb2.DESCRIPTOR.services_by_name["LooksService"]: "accounts",
    inbox_pb2.DESCRIPTOR.services_by_name["InboxService"]: "accounts",
    wallet_pb2.DESCRIPTOR.services_by_name["WalletService"]: "ledger",
    leaderboard_pb2.DESCRIPTOR.services_by_name["LeaderboardService"]: LEADERBOARD,
    lobby_pb2.DESCRIPTOR.services_by_name["LobbyService"]: "lobby",
    matchmaking_pb2.DESCRIPTOR.services_by_name["MatchmakingService"]: "matchmaking",
    party_pb2.DESCRIPTOR.services_by_name["PartyService"]: "matchmaking",
    tournament_pb2.DESCRIPTOR.services_by_name["TournamentService"]: TOURNAMENT,
    history_pb2.DESCRIPTOR.services_by_name["HistoryService"]: TABLE_HOSTS,
    brand_pb2.DESCRIPTOR.services_by_name["BrandService"]: GATEWAY,
}
PLAY: ServiceDescriptor = play_pb2.DESCRIPTOR.services_by_name["PlayService"]
PICTURES_PATH = "/v1/pictures/"
LOGO_PATH = "v1/brand/logo.png"  # relative, since a proxy may serve the room under a path

_UPLOADS = frozenset({"/cardroom.v1.AccountService/UploadPicture"})


@dataclass(frozen=True, slots=True)
class Method:
    path: str
    owner: str
    request_type: type[Message]
    response_type: type[Message]
    only_reads: bool
    is_open_read: bool
    is_upload: bool

    @property
    def size_setting(self) -> str:
        return "max_upload_bytes" if self.is_upload else "max_request_bytes"


def _describe(method: MethodDescriptor, owner: str) -> Method:
    path = method_path(method)
    return Method(
        path,
        owner,
        GetMessageClass(method.input_type),
        GetMessageClass(method.output_type),
        only_reads=method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS,
        is_open_read=path in OPEN_READS,
        is_upload=path in _UPLOADS,
    )


UNARY_METHODS = {
    method_path(method): _describe(method, owner)
    for service, owner in OWNERS.items()
    for method in service.methods
}
GET_BRAND = UNARY_METHODS["/cardroom.v1.BrandService/GetBrand"]
GET_PICTURE = UNARY_METHODS["/cardroom.v1.AccountService/GetPicture"]
LIST_BUILT_IN_PICTURES = UNARY_METHODS["/cardroom.v1.AccountService/ListBuiltInPictures"]
LIST_HANDS = UNARY_METHODS["/cardroom.v1.HistoryService/ListHands"]
LIST_NOTICES = UNARY_METHODS["/cardroom.v1.HistoryService/ListNotices"]


def brand_of(settings: BrandSettings) -> brand_pb2.Brand:
    return brand_pb2.Brand(
        name=settings.brand_name,
        logo_path=LOGO_PATH if settings.brand_logo_file else "",
        accent_colour=settings.brand_accent_colour or "",
        background_colour=settings.brand_background_colour or "",
        terms_url=settings.brand_terms_url or "",
        shop_url=settings.brand_shop_url or "",
        support_url=settings.brand_support_url or "",
    )
