/* Seeded dealing for playouts. It is the same on every machine, and of no use for real deals. */
#ifndef CARDROOM_BOTS_DEALING_H
#define CARDROOM_BOTS_DEALING_H

#include "cards.h"

typedef struct {
    uint64_t state;
} dice;

/* SplitMix64. */
static inline uint64_t roll(dice *rolls) {
    uint64_t bits = rolls->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline int roll_below(dice *rolls, int bound) {
    return (int)((roll(rolls) >> 32) * (uint64_t)bound >> 32);
}

/* From 0 up to, but not including, 1. */
static inline double roll_fraction(dice *rolls) { return (double)(roll(rolls) >> 11) * 0x1p-53; }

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
