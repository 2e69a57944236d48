"""Two hands that differ only in what a viewer can't see look the same to that viewer.

What a viewer may know is worked out here from the rules, not from the views under test.
"""

from dataclasses import replace

from cardroom_cards import parse_cards
from cardroom_games.interface import IllegalMove
from tests.games.random_play import probes, random_move, random_moves, setups
from tests.games.scripted import CARDS_EACH

SPECTATOR = None
EXPOSABLE = "Qs Jd Tc Ah"


class Position:
    """A hand after some moves, of which the last few may be in a sealed phase that is open."""

    def __init__(self, game, setup, moves):
        self.game, self.setup = game, setup
        self.hand = game.deal(setup)
        self.closed, self.sealed = [], []
        self.last_round = {}  # of each Osphe seat that folded
        for seat, text in moves:
            step = self.hand.step
            if text == "fold":
                self.last_round[seat] = self.hand.public_view().osphe.round
            self.hand.apply(seat, game.read_move(text))
            self.sealed.append((seat, text))
            if self.hand.step != step:
                self.closed, self.sealed = self.closed + self.sealed, []

    def dealt(self, seat):
        count = CARDS_EACH[self.game.name]
        return () if seat is SPECTATOR else self.setup.deck[count * seat : count * (seat + 1)]

    def named_in(self, verb):
        texts = [text.removeprefix(verb) for _, text in self.closed if text.startswith(verb)]
        return set(parse_cards(" ".join(texts)))

    def known_to(self, viewer):
        return getattr(self, f"_{self.game.name}")(viewer)

    def _big_two(self, viewer):
        options = self.setup.options
        opening = f"3{options['suits'][0]}" if options["lead"] == "lowest_card" else ""
        return {*self.dealt(viewer), *self.named_in("play"), *parse_cards(opening)}

    def _gong_zhu(self, viewer):
        options = self.setup.options
        exposed = self.named_in("expose")
        if options["exposure"] == "all" or len(exposed) == 3:
            exposed = parse_cards(EXPOSABLE)
        elif options["exposure"] == "all_but_sheep":
            exposed = parse_cards("Qs Tc Ah")
        playing = self.closed or options["exposure"] != "free"
        opening = options["opening_card"] if playing and self.setup.first is None else ""
        return {*self.dealt(viewer), *self.named_in("play"), *exposed, *parse_cards(opening)}

    def _osphe(self, viewer):
        known = self.named_in("show")
        showdown = self.hand.result and self.setup.seats - len(self.last_round) > 1
        for seat in range(self.setup.seats):
            last_round = self.last_round.get(seat, self.hand.public_view().osphe.round)
            sees_all = seat == viewer or (showdown and seat not in self.last_round)
            cards = self.dealt(seat)[: last_round + 1]
            known |= {card for place, card in enumerate(cards) if sees_all or place in (1, 2, 4)}
        return known

    def _thirteen(self, viewer):
        return set(self.dealt(viewer))

    def _pai_gow(self, viewer):
        return set(self.dealt(viewer)) if self.closed else set()

    def twin_deck(self, viewer, rng, changes):
        deck = list(self.setup.deck)
        known = self.known_to(viewer)
        hidden = [place for place, card in enumerate(deck) if card not in known]
        places = rng.sample(hidden, min(changes, len(hidden)))
        moved = [deck[place] for place in places]
        for place, card in zip(places, moved[1:] + moved[:1], strict=True):
            deck[place] = card
        if self.game.name == "osphe":  # Nor is it known which face-down card came first.
            present_round = self.hand.public_view().osphe.round
            for seat in range(self.setup.seats):
                if seat != viewer and self.last_round.get(seat, present_round) >= 3:
                    deck[5 * seat], deck[5 * seat + 3] = deck[5 * seat + 3], deck[5 * seat]
        return tuple(deck)

    def as_seen(self, viewer, deck, rng=None):
        """All that the viewer gets. With `rng`, the others' open sealed choices are made afresh."""
        game = self.game
        hand = game.deal(replace(self.setup, deck=deck))
        seen = [_look(hand, viewer)]
        for index, (seat, text) in enumerate(self.closed + self.sealed):
            if rng and index >= len(self.closed) and seat != viewer:
                text = random_move(game, hand, seat, rng)
            seen += [hand.apply(seat, game.read_move(text)), _look(hand, viewer)]
        return hand, seen


def _look(hand, viewer):
    private = None if viewer is SPECTATOR else hand.private_view(viewer)
    return hand.step, hand.to_act(), hand.public_view(), private, hand.result


def _first_answers(game, hand, viewer, texts):
    """The refusals that these moves get, up to the first that is accepted."""
    answers = []
    for text in texts:
        try:
            hand.apply(viewer, game.read_move(text))
        except IllegalMove as refusal:
            answers.append((refusal.reason, str(refusal)))
        else:
            break
    return answers


def _twin(position, viewer, rng):
    # A big change can make a Gong Zhu move illegal, as when a seat no longer lacks a suit.
    for changes in (52, 52, 6, 3, 2, 2, 2):
        deck = position.twin_deck(viewer, rng, changes)
        try:
            return position.as_seen(viewer, deck, rng)
        except IllegalMove:
            assert position.game.name == "gong_zhu"
    return None


def test_hidden_cards_and_sealed_choices_change_nothing_that_a_viewer_gets(game):
    compared = 0
    for setup, rng in setups(game, 48):
        moves = list(random_moves(game, game.deal(setup), rng))
        # At the end of the other games, every player's cards are shown.
        last = len(moves) if game.keeps_cards_hidden else len(moves) - 1
        for made in {rng.randint(0, min(3, last)), rng.randint(0, last), last}:
            position = Position(game, setup, moves[:made])
            for viewer in (SPECTATOR, rng.randrange(setup.seats)):
                if (found := _twin(position, viewer, rng)) is None:
                    continue
                twin, twin_seen = found
                hand, seen = position.as_seen(viewer, setup.deck)
                assert twin_seen == seen
                if viewer is not SPECTATOR:
                    assert game.observe(twin, viewer) == game.observe(hand, viewer)
                    texts = probes(game, hand, viewer, rng)
                    answers = _first_answers(game, hand, viewer, texts)
                    assert _first_answers(game, twin, viewer, texts) == answers
                compared += twin.setup.deck != setup.deck
    assert compared > 150
