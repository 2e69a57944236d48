/* Seeded chance that is the same on every machine. It is of no use for real deals. */
#ifndef CARDROOM_DICE_H
#define CARDROOM_DICE_H

#include "../cards.h"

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

static inline int scale_below(uint64_t rolled, int bound) {
    return (int)((rolled >> 32) * (uint64_t)bound >> 32);
}

static inline int roll_below(dice *rolls, int bound) { return scale_below(roll(rolls), bound); }

/* From 0 up to, but not including, 1. */
static inline double roll_fraction(dice *rolls) { return (double)(roll(rolls) >> 11) * 0x1p-53; }

/* Any `count` of the cards, each choice as likely. There must be enough. */
static inline card_set draw(card_set cards, int count, dice *rolls) {
    card_set drawn = 0;
    for (int left = count_bits(cards); count; left--, cards &= cards - 1) {
        bool taken = roll_below(rolls, left) < count;
        drawn |= taken ? cards & -cards : 0;
        count -= taken;
    }
    return drawn;
}

#endif
