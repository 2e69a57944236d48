"""What an operator may set for accounts."""

from email import errors, policy
from pathlib import Path
from typing import Literal

from pydantic import Field, FilePath, SecretStr, field_validator

from cardroom_runtime.settings import Settings

LONGEST_TOKEN_SECONDS = 3_600


class AccountsSettings(Settings):
    access_token_seconds: int = Field(
        900, ge=2, le=LONGEST_TOKEN_SECONDS, description="How long an access token lasts."
    )
    email_code_seconds: int = Field(
        600, ge=1, le=3_600, description="How long a one-time code from a mail lasts."
    )
    email_codes_an_hour: int = Field(
        1_000,
        ge=1,
        description="How many restore codes the whole room may ask for, and as many link codes.",
    )
    mail_from: str = Field("Cardroom <cardroom@localhost>", description="The sender of mail.")
    smtp_host: str | None = Field(
        None, description="The mail server. Without one, mail goes to `mail` in the data folder."
    )
    smtp_port: int = Field(587, ge=1, le=65_535, description="The mail server's port.")
    smtp_security: Literal["starttls", "tls", "none"] = Field(
        "starttls", description="How the connection to the mail server is encrypted."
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


def _can_send_from(sender: str) -> bool:
    """Reads it as a letter's header will."""
    try:
        header = policy.default.header_factory("From", sender)
        (address,) = header.addresses
    except Exception:  # on malformed text the parser raises errors of many kinds
        return False
    # An obsolete form, such as a full stop in the name, is put right when it is written.
    sound = all(isinstance(defect, errors.ObsoleteHeaderDefect) for defect in header.defects)
    whole = bool(address.username and address.domain)
    return sound and whole and address.addr_spec.isascii() and sender.isprintable()
