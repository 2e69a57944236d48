import pytest

from cardroom_games import records, registry
from cardroom_games.interface import IllegalMove
from cardroom_games.records import RecordError
from tests.games.live_records import live_record, withheld, without

BIG_TWO, OSPHE = live_record("big_two", bombs=True), live_record("osphe")
DECK = BIG_TWO["deck"].split()


def outcome(record):
    return records.replay(record).outcome()


def test_a_record_has_only_the_fields_that_its_game_uses():
    def fields(name):
        return {"stake", "stacks", "first"} & set(live_record(name))

    assert fields("big_two") == {"stake", "first"}
    assert fields("gong_zhu") == fields("thirteen") == {"stake"}
    assert fields("osphe") == {"stake", "stacks"}
    assert fields("pai_gow") == set()
    assert BIG_TWO["rules_version"] == 1
    assert BIG_TWO["options"]["bombs"] is True
    assert BIG_TWO["options"]["pass_locks"] is False


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ([BIG_TWO], "a hand record is a JSON object"),
        *[
            (without(OSPHE, name), f"`{name}` is missing")
            for name in ("game", "seats", "stake", "stacks", "deck")
        ],
        (BIG_TWO | {"game": "bridge"}, "unknown game 'bridge'"),
        (BIG_TWO | {"rules_version": 9}, "no rules version 9"),
        (BIG_TWO | {"seats": 3}, "`seats` must be the number 4, not 3"),
        (BIG_TWO | {"stake": 10}, "`stake` must be a positive whole number of chips"),
        (BIG_TWO | {"stake": "1000"}, "not '1000'"),
        (live_record("pai_gow") | {"seats": True}, "`seats` must be"),
        (BIG_TWO | {"options": {"bomb": True}}, "unknown option 'bomb'"),
        (BIG_TWO | {"options": {"bombs": 1}}, "option bombs must be false or true, not 1"),
        (BIG_TWO | {"options": {"suits": True}}, "option suits must be dchs or cdhs"),
        (BIG_TWO | {"options": []}, "`options` must be a JSON object"),
        (without(BIG_TWO, "first"), "`first` must be the seat that leads"),
        (BIG_TWO | {"first": 4}, "from 0 to 3"),
        (live_record("gong_zhu") | {"first": "north"}, "from 0 to 3"),
        (BIG_TWO | {"deck": " ".join(DECK[1:])}, f"short deck: 51 cards of 52, missing {DECK[0]}"),
        (BIG_TWO | {"deck": " ".join([*DECK[1:], DECK[1]])}, f"duplicate card {DECK[1]}"),
        (BIG_TWO | {"deck": " ".join([*DECK[1:], "1x"])}, "unknown card '1x'"),
        (BIG_TWO | {"moves": "0 pass"}, "`moves` must be a list"),
        (OSPHE | {"stacks": [40_000] * 3}, "must list 4 amounts"),
        (OSPHE | {"stacks": [40_000, 0, 40_000, 40_000]}, "seat 1 must have .* at least 1,"),
        (OSPHE | {"stacks": [1_000.5] * 4}, "whole number"),
        (OSPHE | {"stacks": [2**63] * 4}, "more than the most"),
        (withheld(OSPHE), "`deck` is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_gets_its_cause(record, words):
    with pytest.raises(RecordError, match=words):
        records.replay(record)


@pytest.mark.parametrize(
    ("record", "change"),
    [
        (BIG_TWO, {"stake": 1000.0, "seats": 4.0, "note": {"any": "thing"}}),
        (BIG_TWO, {"options": {"bombs": "true"}, "deck": DECK, "stacks": "ignored"}),
        (live_record("big_two", lead="lowest_card"), {"first": "ignored"}),
        (live_record("thirteen"), {"options": None, "first": 9, "rules_version": None}),
        (OSPHE, {"stacks": [10**15] * 4}),
    ],
)
def test_harmless_differences_change_nothing(record, change):
    assert outcome(record | change) == {"payouts": record["payouts"], "points": record["points"]}


def test_junk_in_any_field_never_crashes(game):
    record = live_record(game.name)
    junk = [None, True, -1, 1e400, float("nan"), 10**40, "", "\ud800", [], [[]], [None] * 4, {1: 2}]
    refused = 0
    for name in record:
        for value in junk:
            try:
                outcome(record | {name: value})
            except RecordError:
                refused += 1
    assert refused >= 3 * len(junk)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *[(junk, "MALFORMED_MOVE") for junk in ("", "pass", "0", "0 dance", "0 pass 3d", 7, None)],
        ("0 play 1x", "MALFORMED_MOVE"),
        ("0 play 3d 3d", "MALFORMED_MOVE"),
        ("4 pass", "NO_SUCH_SEAT"),
        ("-1 pass", "NO_SUCH_SEAT"),
    ],
)
def test_an_unreadable_move_is_an_illegal_move(move, reason):
    result = outcome(BIG_TWO | {"moves": [*BIG_TWO["moves"][:2], move, "junk"]})
    assert (result["illegal"], result["reason"]) == (2, reason)


@pytest.mark.parametrize("move", ["0 pass", "junk"])
def test_any_move_after_the_end_is_illegal(move):
    replayed = records.replay(BIG_TWO | {"moves": [*BIG_TWO["moves"], move]})
    assert not replayed.ended
    assert (replayed.moves_made, replayed.refusal.reason) == (len(BIG_TWO["moves"]), "HAND_OVER")


@pytest.mark.parametrize(
    ("name", "typed", "written"),
    [
        ("big_two", "play 10H, ts", "play Th Ts"),
        ("big_two", "  PLAY\t♠A,A♦ ", "play Ad As"),
        ("big_two", "play A♠️A♥️", "play Ah As"),
        ("big_two", "ｐｌａｙ　３ｄ，３ｃ", "play 3c 3d"),
        ("big_two", "Pass", "pass"),
        ("gong_zhu", "expose ♠Q ♣10", "expose Tc Qs"),
        ("gong_zhu", "expose ", "expose"),
        ("osphe", "all in", "all_in"),
        ("osphe", "All-In", "all_in"),
        ("osphe", "ALL IN", "all_in"),
        ("osphe", "raise  02500", "raise 2500"),
        ("thirteen", "set 3c,2c,4d/9c 8c 7c 6c 5d／AH KH QH JH 10H", None),
        ("pai_gow", "low q♣, 10♦", "low Td Qc"),
    ],
)
def test_moves_as_people_type_them(name, typed, written):
    game = registry.get(name)
    written = written or "set 2c 3c 4d / 5d 6c 7c 8c 9c / Th Jh Qh Kh Ah"
    assert game.write_move(game.read_move(typed)) == written


@pytest.mark.parametrize("amount", ["25.00", "2,500", "2_500", "-100", "1e3", ""])
def test_an_amount_that_might_mean_chips_is_not_guessed_at(amount):
    with pytest.raises(IllegalMove):
        registry.get("osphe").read_move(f"raise {amount}")
