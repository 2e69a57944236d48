import jwt
import pytest

from cardroom_proto.refusals import Refusal
from cardroom_room.players.tokens import Identity, issue_token, read_token
from cardroom_runtime.clock import now_ms

KEY = "k" * 64
ANN = Identity("ann", "phone")
CLAIMS = {"sub": "ann", "sid": "phone", "exp": 2**32}


def reason_for(token):
    with pytest.raises(Refusal) as raised:
        read_token(KEY, token, now_ms())
    return raised.value.reason


def test_a_token_names_its_player_and_session():
    assert read_token(KEY, issue_token(KEY, ANN, now_ms() + 600_000), now_ms()) == ANN


def test_an_old_token_is_told_apart_so_that_the_client_signs_in_again():
    assert reason_for(issue_token(KEY, ANN, now_ms() - 1_000)) == "TOKEN_EXPIRED"


def test_a_token_that_was_accepted_still_expires_and_still_needs_its_key():
    token = issue_token(KEY, ANN, 60_000)
    assert read_token(KEY, token, 59_999) == ANN
    assert reason_for(token) == "TOKEN_EXPIRED"
    with pytest.raises(Refusal, match="UNAUTHENTICATED"):
        read_token("x" * 64, token, 0)


@pytest.mark.parametrize(
    "token",
    [
        "",
        "a.b.c",
        "é\0",
        jwt.encode(CLAIMS, "x" * 64),
        jwt.encode(CLAIMS, None, "none"),
        jwt.encode(CLAIMS, KEY, "HS512"),
        jwt.encode({"sub": "ann", "sid": "phone"}, KEY),
        jwt.encode({"sub": "ann", "exp": 2**32}, KEY),
    ],
    ids=["empty", "junk", "odd", "other key", "unsigned", "other hash", "no end", "no session"],
)
def test_a_token_that_we_did_not_issue_is_refused(token):
    assert reason_for(token) == "UNAUTHENTICATED"
