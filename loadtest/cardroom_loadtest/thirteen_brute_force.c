/* The yardstick for the Thirteen Cards search: try all 72,072 arrangements with the evaluator's own
 * ranking, and keep those that no other dominates. */
#include "poker.h"

typedef struct {
    poker_key front, middle, back;
} row_keys;

static bool covers(row_keys a, row_keys b) {
    return (a.front >= b.front) & (a.middle >= b.middle) & (a.back >= b.back);
}

static int keep_if_undominated(row_keys *kept, int count, row_keys candidate) {
    for (int index = 0; index < count; index++) {
        if (covers(kept[index], candidate)) {
            /* What dominates this candidate will most likely dominate the next. */
            row_keys stronger = kept[index];
            kept[index] = kept[0];
            kept[0] = stronger;
            return count;
        }
    }
    int survivors = 0;
    for (int index = 0; index < count; index++) {
        if (!covers(candidate, kept[index])) {
            kept[survivors++] = kept[index];
        }
    }
    kept[survivors] = candidate;
    return survivors + 1;
}

static int try_back(card_set hand, card_set back, row_keys *kept, int count) {
    poker_key back_key = poker_rank5(back, WHEEL_LOWEST);
    card_set rest = hand ^ back;
    for (card_set a = rest; a; a &= a - 1) {
        for (card_set b = a & (a - 1); b; b &= b - 1) {
            for (card_set c = b & (b - 1); c; c &= c - 1) {
                card_set front = (a & -a) | (b & -b) | (c & -c);
                poker_key middle_key = poker_rank5(rest ^ front, WHEEL_LOWEST);
                if (middle_key > back_key) {
                    continue;
                }
                row_keys keys = {poker_rank_short(front), middle_key, back_key};
                if (keys.front <= middle_key) {
                    count = keep_if_undominated(kept, count, keys);
                }
            }
        }
    }
    return count;
}

/* `kept` has room for every arrangement. Returns how many are undominated. */
int thirteen_brute_force(card_set hand, row_keys *kept) {
    int count = 0;
    for (card_set a = hand; a; a &= a - 1) {
        for (card_set b = a & (a - 1); b; b &= b - 1) {
            for (card_set c = b & (b - 1); c; c &= c - 1) {
                for (card_set d = c & (c - 1); d; d &= d - 1) {
                    for (card_set e = d & (d - 1); e; e &= e - 1) {
                        card_set back = (a & -a) | (b & -b) | (c & -c) | (d & -d) | (e & -e);
                        count = try_back(hand, back, kept, count);
                    }
                }
            }
        }
    }
    return count;
}
