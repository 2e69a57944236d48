/* Sequential halving: each round plays every surviving move on the same guesses with the same
 * dice, and drops the worse half. */
#include "search.h"

enum { MAX_CANDIDATES = 12 };

/* A move starts behind the policy's favourite by one payout spread for each bit of their gap, up to
 * this many. That settles near ties, and a few hundred playouts outweigh it. */
enum { MAX_HANDICAP_BITS = 8 };

typedef struct {
    move made;
    int64_t total; /* of its payouts, less its handicap */
} candidate;

/* Best first, and equals stay in order. */
static void sort_candidates(candidate *candidates, int count) {
    for (int sorted = 1; sorted < count; sorted++) {
        candidate moving = candidates[sorted];
        int index = sorted;
        for (; index && candidates[index - 1].total < moving.total; index--) {
            candidates[index] = candidates[index - 1];
        }
        candidates[index] = moving;
    }
}

/* The moves that the policy likes most, its favourite first. Returns how many. */
static int list_candidates(guesser *guesses, candidate candidates[MAX_CANDIDATES + 1]) {
    const history *seen = guesses->seen;
    menu *choices = guesses->scratch;
    position guessed;
    int careless_rivals = count_bits(next_guess(guesses, &guessed)), gaps[MAX_MOVES], count = 0;
    seen->rules->list_moves(&seen->now, choices);
    seen->rules->describe(&seen->now, careless_rivals, choices);
    rate_moves(guesses->weights, choices, gaps);
    for (int index = 0; index < choices->count; index++) {
        candidates[count] = (candidate){choices->moves[index], -gaps[index]};
        sort_candidates(candidates, count + 1);
        count = at_most(count + 1, MAX_CANDIDATES);
    }
    for (int index = 0; index < count; index++) {
        int64_t gap = at_most((int)-candidates[index].total, MAX_HANDICAP_BITS * ONE_BIT);
        candidates[index].total = -gap * seen->rules->payout_spread / ONE_BIT;
    }
    return count;
}

static void try_on_one_guess(guesser *guesses, candidate *candidates, int count) {
    const game *rules = guesses->seen->rules;
    position guessed;
    unsigned careless = next_guess(guesses, &guessed);
    uint64_t seed = roll(&guesses->rolls);
    for (candidate *each = candidates; each < candidates + count; each++) {
        position now = guessed;
        int payouts[SEATS];
        rules->apply(&now, each->made);
        play_out(rules, guesses->weights, &now, careless, &(dice){seed}, guesses->scratch);
        rules->settle(&now, payouts);
        each->total += payouts[guessed.turn];
    }
}

card_set best_move(guesser *guesses, int playouts) {
    candidate candidates[MAX_CANDIDATES + 1];
    int count = list_candidates(guesses, candidates);
    int rounds = count > 1 ? highest_index((uint64_t)count - 1) + 1 : 0;
    for (; count > 1; count = (count + 1) / 2) {
        for (int left = playouts / rounds / count; left; left--) {
            try_on_one_guess(guesses, candidates, count);
        }
        sort_candidates(candidates, count);
    }
    return candidates[0].made.cards;
}
