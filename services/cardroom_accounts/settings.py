"""What an operator may set for accounts."""

import re
from email import errors, policy
from email.headerregistry import Address
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, FilePath, SecretStr, field_validator, model_validator
from pydantic_settings import NoDecode

from cardroom_accounts.provider_settings import SHARED_SECRET_ALGORITHM, ProviderSettings
from cardroom_proto.v1.friends_pb2 import FriendLimits
from cardroom_room.brand.settings import BrandSettings
from cardroom_runtime.clock import DAY_MS
from cardroom_runtime.config.startup import StartupError

LONGEST_TOKEN_SECONDS = 3_600
IMPLICIT_TLS_PORT = 465

GuestMode = Literal["allowed", "practice", "off"]

_LOCAL_DOMAINS = (".localhost", ".localdomain")
_PROVIDER_ID = re.compile(r"[a-z][a-z0-9_-]{0,31}")
_SHORTEST_SIGNING_SECRET = 32  # as long as HS256's hash
_REGION_CODE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")


class AccountsSettings(BrandSettings):
    access_token_seconds: int = Field(
        900, ge=2, le=LONGEST_TOKEN_SECONDS, description="How long an access token lasts."
    )
    guests: GuestMode = Field(
        "allowed",
        description="What [guests](../studios/sign-in.md#guests) may do: all that any player may, "
        "or sit only at practice tables. With `off`, nobody can become one.",
    )
    identity_providers: dict[str, ProviderSettings] = Field(
        {}, description="[OpenID Connect providers](../studios/sign-in.md), each under an id."
    )
    identity_client_secrets: dict[str, SecretStr] = Field(
        {}, description="The client secrets of those providers that have one, by the same ids."
    )
    email_code_seconds: int = Field(
        600, ge=1, le=3_600, description="How long a one-time code from a mail lasts."
    )
    email_codes_an_hour: int = Field(
        1_000,
        ge=1,
        description="How many restore codes the whole room may ask for, and as many link codes.",
    )
    starting_chips_cents: int = Field(
        1_000_000, ge=0, le=10**12, description="The chips that a new player is given."
    )
    regions: Annotated[tuple[str, ...], NoDecode] = Field(
        (),
        description="The codes of the regions that players choose from, with commas between. "
        "If there are none, every ISO 3166-1 alpha-2 code.",
    )
    # A player and all their friends must fit in one `LeaderboardService.ListAmong`.
    max_friends: int = Field(100, ge=1, le=199, description="How many friends a player may have.")
    max_sent_friend_requests: int = Field(
        50, ge=1, le=500, description="How many of a player's friend requests may wait for answers."
    )
    max_received_friend_requests: int = Field(
        100, ge=1, le=500, description="How many friend requests may wait for one player to answer."
    )
    max_friend_requests_per_day: int = Field(
        30,
        ge=1,
        le=500,
        description="How many friend requests a player may send in 24 hours, not counting those "
        "that are accepted.",
    )
    sign_up_network_days: int = Field(
        30,
        ge=0,
        le=365,
        description="How long the hash of an account's sign-up network is kept. 0 keeps none.",
    )
    mail_from: str = Field(
        "Cardroom <cardroom@localhost>",
        description="The sender of mail. With `smtp_host`, it must be at a domain of yours.",
    )
    smtp_host: str | None = Field(
        None,
        description="The mail server. Without one, players are offered recovery codes only, "
        "except that a loopback room writes mail to `mail` in the data folder.",
    )
    smtp_port: int = Field(587, ge=1, le=65_535, description="The mail server's port.")
    smtp_security: Literal["starttls", "tls", "none"] = Field(
        "starttls",
        description="How the connection to the mail server is encrypted. On port 465, "
        "`starttls` means `tls`.",
    )
    smtp_ehlo_name: str | None = Field(
        None,
        pattern=r"^([A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+|\[[0-9A-Za-z:.]+\])$",
        description="The DNS name that greets the mail server. By default the sender's domain.",
    )
    smtp_ca_file: FilePath | None = Field(
        None, description="Certificates that vouch for the mail server, if not the system's."
    )
    smtp_username: str | None = Field(None, description="The login for the mail server, if any.")
    smtp_password: SecretStr | None = Field(None, description="The password for that login.")

    @property
    def mail_folder(self) -> Path | None:
        """Where mail is written, a file for each message; None if it goes out by SMTP."""
        return None if self.smtp_host else self.data_dir / "mail"

    @property
    def sender(self) -> Address:
        address: Address = policy.default.header_factory("From", self.mail_from).addresses[0]
        return address

    @property
    def smtp_starts_with_tls(self) -> bool:
        """A server on port 465 sends no greeting in the clear, so STARTTLS would wait for ever."""
        if self.smtp_port == IMPLICIT_TLS_PORT:
            return self.smtp_security != "none"
        return self.smtp_security == "tls"

    @property
    def friend_limits(self) -> FriendLimits:
        return FriendLimits(
            friends=self.max_friends,
            sent_requests=self.max_sent_friend_requests,
            received_requests=self.max_received_friend_requests,
            requests_per_day=self.max_friend_requests_per_day,
        )

    @property
    def network_kept_ms(self) -> int:
        return self.sign_up_network_days * DAY_MS

    @field_validator("regions", mode="before")
    @classmethod
    def _split_regions(cls, codes: object) -> object:
        return codes.replace(",", " ").split() if isinstance(codes, str) else codes

    @field_validator("regions")
    @classmethod
    def _are_region_codes(cls, codes: tuple[str, ...]) -> tuple[str, ...]:
        seen = set()
        for code in codes:
            if not _REGION_CODE.fullmatch(code):
                raise ValueError(f"has {code!r}; a code is up to 32 ASCII letters, digits, - and _")
            if code.lower() in seen:
                raise ValueError(f"has {code!r} twice")
            seen.add(code.lower())
        return codes

    @field_validator("identity_providers")
    @classmethod
    def _are_distinct(cls, providers: dict[str, ProviderSettings]) -> dict[str, ProviderSettings]:
        issuers = set()
        for id_, provider in providers.items():
            if not _PROVIDER_ID.fullmatch(id_):
                raise ValueError(f"has {id_!r}; an id is up to 32 small letters, digits, - and _")
            if provider.issuer in issuers:
                raise ValueError(
                    f"has {provider.issuer} twice; give one provider all its audiences"
                )
            issuers.add(provider.issuer)
        return providers

    @field_validator("mail_from")
    @classmethod
    def _is_an_address(cls, sender: str) -> str:
        if not _can_send_from(sender):
            raise ValueError("must be an address, such as Cardroom <cards@example.com>")
        return sender

    @field_validator("smtp_host", "smtp_username")
    @classmethod
    def _is_one_line(cls, word: str | None) -> str | None:
        if word and not word.isprintable():
            raise ValueError("may not have line breaks or control characters")
        return word or None

    @model_validator(mode="after")
    def _has_a_real_sender(self) -> Self:
        domain = self.sender.domain.lower()
        if self.smtp_host and ("." not in domain or domain.endswith(_LOCAL_DOMAINS)):
            raise ValueError(
                "with smtp_host, mail_from must be an address at a domain of yours, such as "
                f"Cardroom <cards@example.com>, since mail servers refuse mail from {domain}"
            )
        return self

    def client_secret(self, provider_id: str) -> str:
        secret = self.identity_client_secrets.get(provider_id)
        return secret.get_secret_value() if secret else ""

    def check_client_secrets(self) -> None:
        """Not a validator, since only accounts itself is given the secrets."""
        if strays := self.identity_client_secrets.keys() - self.identity_providers.keys():
            raise StartupError(
                f"identity_client_secrets has {min(strays)!r}, which is not in identity_providers."
            )
        for id_, provider in self.identity_providers.items():
            is_short = len(self.client_secret(id_)) < _SHORTEST_SIGNING_SECRET
            if SHARED_SECRET_ALGORITHM in provider.algorithms and is_short:
                raise StartupError(
                    f"The provider {id_!r} signs with {SHARED_SECRET_ALGORITHM}, so it needs a "
                    f"secret of {_SHORTEST_SIGNING_SECRET} characters or more in "
                    "identity_client_secrets."
                )


def _can_send_from(sender: str) -> bool:
    """Reads it as a message's header will."""
    try:
        header = policy.default.header_factory("From", sender)
        (address,) = header.addresses
    except Exception:  # on malformed text the parser raises errors of many kinds
        return False
    # An obsolete form, such as a full stop in the name, is put right when it is written.
    sound = all(isinstance(defect, errors.ObsoleteHeaderDefect) for defect in header.defects)
    whole = bool(address.username and address.domain)
    return sound and whole and address.addr_spec.isascii() and sender.isprintable()
