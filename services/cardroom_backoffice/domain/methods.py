"""The server API's methods, which are all those of the proto package `cardroom.operator.v1`."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardroom_proto.operator import v1
from cardroom_proto.operator.v1 import scopes_pb2
from cardroom_room.topology import BACKOFFICE, TOURNAMENT
from cardroom_runtime.rpc.server import method_path

TABLE_HOSTS = "table"

# The backoffice itself serves any service that is not listed.
_OWNERS = {
    "AccountsOperatorService": "accounts",
    "LeaderboardOperatorService": "leaderboard",
    "LedgerOperatorService": "ledger",
    "NoticeService": "accounts",
    "ShopService": "ledger",
    "TableOperatorService": TABLE_HOSTS,
    "TournamentOperatorService": TOURNAMENT,
}


@dataclass(frozen=True, slots=True)
class Method:
    descriptor: MethodDescriptor
    path: str
    owner: str
    scope: scopes_pb2.Scope.ValueType
    only_reads: bool
    request_type: type[Message]
    response_type: type[Message]

    @property
    def name(self) -> str:
        """Such as "KeyService/CreateKey"."""
        return self.path.rpartition(".")[2]


def _describe(method: MethodDescriptor) -> Method:
    options: Any = method.GetOptions()
    return Method(
        method,
        method_path(method),
        _OWNERS.get(method.containing_service.name, BACKOFFICE),
        options.Extensions[scopes_pb2.scope],
        options.idempotency_level == MethodOptions.NO_SIDE_EFFECTS,
        GetMessageClass(method.input_type),
        GetMessageClass(method.output_type),
    )


SERVICES: tuple[ServiceDescriptor, ...] = tuple(
    service
    for module in pkgutil.iter_modules(v1.__path__, f"{v1.__name__}.")
    if module.name.endswith("_pb2")
    for service in import_module(module.name).DESCRIPTOR.services_by_name.values()
)
METHODS = {method_path(each): _describe(each) for service in SERVICES for each in service.methods}
