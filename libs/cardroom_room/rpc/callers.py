"""Who is calling a service, and whether they may."""

import hmac
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.rpc.headers import KEY_HEADER

# The ways in. A token that comes with one is passed over.
ANONYMOUS_METHODS = frozenset(
    {
        "/cardroom.v1.AccountService/CreateGuest",
        "/cardroom.v1.AccountService/SignIn",
        "/cardroom.v1.AccountService/GetSignInOptions",
        "/cardroom.v1.AccountService/StartProviderAttempt",
        "/cardroom.v1.AccountService/SignInWithProvider",
        "/cardroom.v1.AccountService/GetMailStatus",
        "/cardroom.v1.AccountService/RequestRestoreCode",
        "/cardroom.v1.AccountService/RestoreByEmail",
        "/cardroom.v1.AccountService/RestoreByRecoveryCode",
    }
)
# Anyone may make these, with a token or without. Every other public method needs one.
OPEN_READS = frozenset(
    {
        "/cardroom.v1.AccountService/GetPicture",
        "/cardroom.v1.AccountService/ListBuiltInPictures",
        "/cardroom.v1.AccountService/ListRegions",
        "/cardroom.v1.BrandService/GetBrand",
        "/cardroom.v1.LeaderboardService/GetPlayerPage",
        "/cardroom.v1.LeaderboardService/ListAmong",
        "/cardroom.v1.LeaderboardService/ListBoards",
        "/cardroom.v1.LeaderboardService/ListPeriods",
        "/cardroom.v1.LeaderboardService/ListTop",
        "/cardroom.v1.TournamentService/ListTournamentResults",
    }
)
_NEED_NO_PLAYER = ANONYMOUS_METHODS | OPEN_READS


@dataclass(frozen=True, slots=True)
class Caller:
    """The client behind a public call, as the gateway vouches for it. Empty on other calls."""

    player_id: str = ""
    session_id: str = ""
    address: str = ""

    def headers(self) -> tuple[tuple[str, str], ...]:
        return (
            ("cardroom-player", self.player_id),
            ("cardroom-session", self.session_id),
            ("cardroom-address", self.address),
        )


def is_one_of(offered: str, keys: Iterable[str]) -> bool:
    """In a time that tells nothing of how near a guess came."""
    return any(hmac.compare_digest(offered.encode(), key.encode()) for key in keys)


@dataclass(frozen=True, slots=True)
class KeyChecker:
    """Admits calls to a service behind the gateway. A method's package says which key it needs."""

    service_keys: tuple[str, ...]
    operator_keys: tuple[str, ...]

    def __call__(self, method: str, headers: Mapping[str, str], peer: str) -> Caller:
        for_operator = method.startswith("/cardroom.operator.")
        keys = self.operator_keys if for_operator else self.service_keys
        if not is_one_of(headers.get(KEY_HEADER, ""), keys):
            holder = "the operator's" if for_operator else "the services'"
            raise Refusal(Reason.UNAUTHENTICATED, f"This call needs {holder} key.")
        return vouched_caller(method, headers)


def vouched_caller(method: str, headers: Mapping[str, str]) -> Caller:
    """Only for headers that came with the right key."""
    caller = Caller(
        headers.get("cardroom-player", ""),
        headers.get("cardroom-session", ""),
        headers.get("cardroom-address", ""),
    )
    is_public = method.startswith("/cardroom.v1.")
    if is_public and not caller.player_id and method not in _NEED_NO_PLAYER:
        raise Refusal(Reason.UNAUTHENTICATED, "This call needs a signed-in player.")
    return caller
