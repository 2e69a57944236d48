"""The C playouts refuse what they can't play."""

from array import array

import pytest

from cardroom_bots.showdowns import osphe_takings, pai_gow_wins, thirteen_promise, thirteen_rivals
from cardroom_bots.thirteen.hard import model_of
from cardroom_cards import FULL_DECK, parse
from cardroom_games import options, registry

MODEL = model_of(options.complete(registry.get("thirteen"), {}))
FOLDS = bytes(512)
ACE, KING, SIX_CARDS = parse("As"), parse("Ks"), parse("2c 3c 4c 5c 6c 7c")
REST = FULL_DECK ^ ACE ^ KING


def osphe(rivals, unseen=REST):
    return osphe_takings(ACE, KING, 1.0, rivals, unseen, False, 1, 0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pai_gow_wins(SIX_CARDS, 0, (), 1, 0), "not a set of 7 to 52 cards"),
        (lambda: pai_gow_wins(2**64 - 1, 0, (), 1, 0), "not a set of 7 to 52 cards"),
        (lambda: pai_gow_wins(FULL_DECK, 0, ((1, 1),) * 22, 1, 0), "at most 21 splits"),
        (lambda: pai_gow_wins(FULL_DECK, 0, (), 0, 0), "playouts must be"),
        (lambda: thirteen_rivals(SIX_CARDS, 0, MODEL, 1, 1, 0), "not a set of 13 to 52"),
        (lambda: thirteen_rivals(FULL_DECK, 0, MODEL, 4, 1, 0), "rivals must be"),
        (lambda: thirteen_rivals(FULL_DECK, 0, MODEL[1:], 1, 1, 0), "model must have"),
        (lambda: thirteen_promise(MODEL, (1, 1, 2**31)), "keys must be"),
        (lambda: osphe(((0, FOLDS, 1, 1),) * 5), "at most 4 rivals"),
        (lambda: osphe(((0, FOLDS[1:], 1, 1),)), "stays must have 512 bytes"),
        (lambda: osphe(((0, array("d", [2] * 64).tobytes(), 1, 1),)), "stays are chances"),
        (lambda: osphe(((ACE, FOLDS, 1, 1),)), "a card is in two places"),
        (lambda: osphe(((0, FOLDS, 1, 1),), unseen=SIX_CARDS), "not a set of 8 to 52"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()
