"""What our mail says. None of it comes from a player, so it can't be used to send their words."""

from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr


@dataclass(frozen=True, slots=True)
class _Wording:
    subject: str
    link: str
    restore: str
    advice: str


_WORDINGS = {
    "en": _Wording(
        subject="Your Cardroom code",
        link="Enter this code to back up your Cardroom account to this address:",
        restore="Enter this code to restore your Cardroom account:",
        advice="It works once, within {minutes} min. Never tell it to anyone.\n"
        "If you did not ask for it, ignore this mail.",
    ),
    "zh-Hant": _Wording(
        subject="你的 Cardroom 驗證碼",
        link="請輸入以下驗證碼，用這個電子郵件地址備份你的 Cardroom 帳號：",
        restore="請輸入以下驗證碼，還原你的 Cardroom 帳號：",
        advice="驗證碼只能使用一次，{minutes} 分鐘內有效。請勿告訴任何人。\n"
        "如果你沒有提出要求，請忽略這封郵件。",
    ),
}


def choose_language(tag: str) -> str:
    return "zh-Hant" if tag[:3].lower() in ("zh", "zh-", "zh_") else "en"


def write_letter(
    *, sender: str, to: str, code: str, linking: bool, language: str, minutes: int
) -> EmailMessage:
    wording = _WORDINGS[language]
    letter = EmailMessage()
    letter["From"] = sender
    letter["To"] = to
    letter["Subject"] = wording.subject
    letter["Date"] = formatdate(usegmt=True)
    letter["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    letter["Auto-Submitted"] = "auto-generated"
    opening = wording.link if linking else wording.restore
    letter.set_content(f"{opening}\n\n    {code}\n\n{wording.advice.format(minutes=minutes)}\n")
    return letter
