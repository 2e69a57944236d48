from pydantic import Field

from cardroom_runtime.settings import Settings


class GatewaySettings(Settings):
    heartbeat_ms: int = Field(
        15_000, ge=100, description="How often clients must speak; three misses close a stream."
    )
    hello_timeout_ms: int = Field(
        10_000, ge=100, description="How long a new stream may take to say who it is."
    )
    max_tables_per_stream: int = Field(
        100, ge=1, description="How many tables one stream may watch or have commands at."
    )
    max_unanswered_commands: int = Field(
        200, ge=1, description="How many of one stream's commands may await their answers."
    )
    max_unsent_bytes: int = Field(
        1 << 20, ge=1, description="A client that leaves this much unread is disconnected."
    )
