"""The settings of a room that do not depend on which games are installed."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from pydantic import Field, field_validator, model_validator
from pydantic_settings import (
    NoDecode,
)

from cardroom_proto.words import name_among
from cardroom_room.topology import BACKENDS, BACKOFFICE, GATEWAY, TOURNAMENT
from cardroom_runtime.config.process_settings import ProcessSettings

Words = Annotated[tuple[str, ...], NoDecode]

# From `port`: the server API's JSON and gRPC, then gRPC and metrics for each of two services. They
# stand apart from the others, so that they are the same however many games and replicas a room has.
_FIXED_OFFSETS = range(90, 96)
_FIXED_METRICS_OFFSETS = {BACKOFFICE: 93, TOURNAMENT: 95}


class BaseRoomSettings(ProcessSettings):
    secure_delete_services = frozenset({"accounts"})  # it promises to erase personal data

    addresses: dict[str, str] = Field(
        {}, description="HOST:PORT by service name, for services that are not at the usual one."
    )
    time_zone: str = Field(
        "UTC",
        description="The IANA time zone, such as Asia/Taipei, in which the room's days turn.",
    )
    blocked_words: Words = Field(
        (),
        description="Words that no name may have, and that chat shows as asterisks, with commas "
        "or line breaks between. They are found inside longer words too.",
    )
    allowed_words: Words = Field(
        (), description="Innocent words that have a blocked word inside them, listed likewise."
    )
    server_api_host: str = Field(
        "127.0.0.1",
        min_length=1,
        description="Where the server API listens. Beyond loopback it needs a certificate.",
    )
    server_api_port: int | None = Field(
        None,
        ge=1,
        le=65_534,
        description="The server API's HTTP port, if not `port` + 90. The next is its gRPC port.",
    )
    server_api_tls_cert_file: Path | None = Field(
        None, description="The server API's certificate chain (PEM). With it, both ports speak TLS."
    )
    server_api_tls_key_file: Path | None = Field(
        None, description="That certificate's private key (PEM)."
    )

    @classmethod
    def _services_by_port(cls) -> tuple[str, ...]:
        return (GATEWAY, *(name for name in BACKENDS if name not in _FIXED_METRICS_OFFSETS))

    @field_validator("addresses")
    @classmethod
    def _by_service_name(cls, addresses: dict[str, str]) -> dict[str, str]:
        services = (*cls._services_by_port(), *_FIXED_METRICS_OFFSETS)
        return {name_among(name, services): place.strip() for name, place in addresses.items()}

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(name).key
        zones = available_timezones()  # slow, so only for a name that is not exact
        if (meant := name_among(name, zones)) not in zones:
            raise ValueError(f"{name!r} is not an IANA time zone, such as Asia/Taipei")
        return meant

    @field_validator("blocked_words", "allowed_words", mode="before")
    @classmethod
    def _listed_words(cls, words: object) -> object:
        if not isinstance(words, str):
            return words
        # A variable is often filled from a file, which may have a byte order mark and CRLF.
        text = words.removeprefix("\ufeff").strip()
        if text.startswith("["):
            return json.loads(text)
        return [word.strip() for word in re.split(r"[,，、\r\n]", text) if word.strip()]

    @model_validator(mode="after")
    def _server_api_tls_is_whole(self) -> Self:
        if (self.server_api_tls_cert_file is None) != (self.server_api_tls_key_file is None):
            raise ValueError(
                "server_api_tls_cert_file and server_api_tls_key_file must be set together"
            )
        return self

    @property
    def fixed_ports(self) -> list[int]:
        return [self.port + offset for offset in _FIXED_OFFSETS]

    @property
    def server_api_http_port(self) -> int:
        return self.server_api_port or self.fixed_ports[0]

    def usual_grpc_port(self, service: str) -> int:
        return self.port + 1 if service == GATEWAY else self.usual_metrics_port(service) - 1

    def usual_metrics_port(self, service: str) -> int:
        if service in _FIXED_METRICS_OFFSETS:
            return self.port + _FIXED_METRICS_OFFSETS[service]
        return self.port + 3 + 2 * self._services_by_port().index(service)

    def address(self, service: str) -> str:
        """Where other services reach this one."""
        return self.addresses.get(service) or self.local_address(self.usual_grpc_port(service))
