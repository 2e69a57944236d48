/* How a careful player moves: a network of one hidden layer, in integers, scores each legal move
 * from its features and the turn's. A move that scores ONE_BIT more is twice as likely. */
#ifndef CARDROOM_POLICY_H
#define CARDROOM_POLICY_H

#include "dice.h"
#include "game.h"

/* 2 * MAX_FEATURES weights of MAX_WEIGHT fit in a unit's 16 bits. */
enum { UNITS = 32, WEIGHT_OF_ONE = 128, MAX_WEIGHT = 511, ONE_BIT = WEIGHT_OF_ONE * WEIGHT_OF_ONE };

typedef struct {
    int16_t units[UNITS];
} layer;

/* A layer in the vectors that every 64-bit CPU has. Left to itself, gcc takes layers apart. */
typedef int16_t eight_units __attribute__((vector_size(16), aligned(2), may_alias));
enum { VECTORS = UNITS / 8 };

typedef struct {
    layer output;
    layer inputs[]; /* by feature */
} policy;

static inline size_t policy_bytes(const game *rules) {
    return sizeof(policy) + (size_t)rules->feature_count * sizeof(layer);
}

/* Writes `base` plus the features' inputs to `sum`. */
static inline void add_features(const policy *weights, const layer *base, const feature *first,
                                const feature *end, layer *sum) {
    eight_units totals[VECTORS];
    for (int index = 0; index < VECTORS; index++) {
        totals[index] = ((const eight_units *)base)[index];
    }
    for (; first < end; first++) {
        for (int index = 0; index < VECTORS; index++) {
            totals[index] += ((const eight_units *)&weights->inputs[*first])[index];
        }
    }
    for (int index = 0; index < VECTORS; index++) {
        ((eight_units *)sum)[index] = totals[index];
    }
}

/* Writes how far each described move's score is below the best. */
void rate_moves(const policy *weights, const menu *choices, int *gaps);

/* Turns gaps into odds, in place, and returns their sum. Each step of `sharpness` squares them. */
int odds_from_gaps(int *gaps, int count, int sharpness);

int pick_by_odds(const int *odds, int total, uint64_t rolled);

/* Plays to the end. The seats with a bit in `careless` move at random. `scratch` is overwritten. */
void play_out(const game *rules, const policy *weights, position *now, unsigned careless,
              dice *rolls, menu *scratch);

#endif
