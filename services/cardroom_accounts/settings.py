"""What an operator may set for accounts."""

from email.utils import parseaddr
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
        address = parseaddr(sender)[1]
        if "@" not in address or not address.isascii() or not sender.isprintable():
            raise ValueError("must be an address, such as Cardroom <cards@example.com>")
        return sender

    @field_validator("smtp_host", "smtp_username")
    @classmethod
    def _is_one_line(cls, word: str | None) -> str | None:
        if word and not word.isprintable():
            raise ValueError("may not have line breaks or control characters")
        return word or None
