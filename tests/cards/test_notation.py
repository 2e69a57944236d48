import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardroom_cards import (
    FULL_DECK,
    CardError,
    cards_in,
    format_card,
    format_cards,
    format_mask,
    parse,
    parse_card,
    parse_cards,
    parse_deck,
)

DECK = cards_in(FULL_DECK)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10H", "Th"),
        ("th TC tD", "Th Tc Td"),
        ("A♠ ♠K ♥10 10♦ ♣t", "As Ks Th Td Tc"),
        ("A♤ A♡ A♢ A♧", "As Ah Ad Ac"),
        ("A♠\ufe0f ♥\ufe0fK Q❤\ufe0f 2♦\ufe0e", "As Kh Qh 2d"),
        ("ＡＳ　１０ｈ，Ｋｄ、２ｃ", "As Th Kd 2c"),
        ("As,Kd, Qh ,, Jc,", "As Kd Qh Jc"),
        ("\ufeff As\tKd\u00a0Qh\r\n", "As Kd Qh"),
        ("AsKd10h ♠10♦10♣2", "As Kd Th Ts Td 2c"),
        ("SA h10", "As Th"),
        (" ", ""),
    ],
)
def test_cards_as_people_type_them(typed, meant):
    assert format_cards(parse_cards(typed)) == meant


def test_a_mask_has_bit_16_suit_plus_rank():
    assert parse("2c") == 1
    assert parse("As Kd") == 1 << 60 | 1 << 27
    assert format_mask(parse("As 2d Ac 2c")) == "2c 2d Ac As"


def test_every_card_and_a_shuffled_deck_survive_writing():
    assert [parse_card(format_card(card)) for card in DECK] == DECK
    shuffled = random.Random(1).sample(DECK, 52)
    assert parse_deck(format_cards(shuffled)) == tuple(shuffled)


@pytest.mark.parametrize("read", [parse, parse_cards, parse_deck])
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10h Kd T♥", "duplicate card Th"),
        ("As As", "duplicate card As"),
        *(
            (f"Kd {word}", f"unknown card '{word}'")
            for word in ["1s", "11s", "Ax", "A", "10", "♠", "AA", "AsK", "010s"]
        ),
    ],
)
def test_an_error_names_its_cause(read, typed, cause):
    with pytest.raises(CardError, match=cause):
        read(typed)


def test_a_short_deck_says_what_is_missing():
    with pytest.raises(CardError, match=r"short deck: 50 cards of 52, missing Ah As$"):
        parse_deck(format_cards(DECK[:50]))
    with pytest.raises(CardError, match=r"short deck: 0 cards of 52, missing 2c .* and more"):
        parse_deck("")


@pytest.mark.parametrize(("typed", "count"), [("", 0), ("As Kd", 2)])
def test_one_card_means_one(typed, count):
    with pytest.raises(CardError, match=f"expected one card, got {count}"):
        parse_card(typed)


def test_a_number_that_is_no_card_cannot_be_written():
    with pytest.raises(CardError, match="unknown card 13"):
        format_card(13)


def test_an_error_quotes_little_and_no_control_characters():
    with pytest.raises(CardError) as refusal:
        parse("\x1b[2J\u202e" + "x" * 10_000)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 120


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("102AaTtsHd♠♡\ufe0f, Ｓ"))
def test_any_text_is_cards_or_a_printable_error(text):
    try:
        written = format_mask(parse(text))
    except CardError as error:
        written = str(error)
    else:
        assert parse(written) == parse(text)
    assert written.isprintable()
