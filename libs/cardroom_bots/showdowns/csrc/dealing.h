/* Seeded dealing for playouts. It is the same on every machine, and of no use for real deals. */
#ifndef CARDROOM_BOTS_DEALING_H
#define CARDROOM_BOTS_DEALING_H

#include "cards.h"
#include "playouts/dice.h"

typedef struct {
    card_set cards[DECK_SIZE];
    int size, dealt;
} deck;

static inline deck deck_of(card_set cards) {
    deck made = {.dealt = 0};
    made.size = list_cards(cards, made.cards);
    return made;
}

static inline void gather(deck *from) { from->dealt = 0; }

/* Passes over the cards in `taken`. The deck must have enough others left. */
static inline card_set deal(deck *from, int count, card_set taken, dice *rolls) {
    card_set hand = 0;
    while (count > 0) {
        int index = from->dealt + roll_below(rolls, from->size - from->dealt);
        card_set card = from->cards[index];
        from->cards[index] = from->cards[from->dealt];
        from->cards[from->dealt++] = card;
        hand |= card & ~taken;
        count -= !(card & taken);
    }
    return hand;
}

#endif
