#include "suggestions.h"

typedef struct {
    const thirteen_arrangement *rows;
    double promise;
    int mix;
} candidate;

static candidate weigh(const thirteen_arrangement *rows, const outlooks *prospects) {
    poker_key keys[ROW_COUNT] = {rows->front_key, rows->middle_key, rows->back_key};
    candidate weighed = {.rows = rows};
    double shoots = 1, is_shot = 1;
    for (int row = 0; row < ROW_COUNT; row++) {
        int category = poker_category(keys[row]);
        outlook own = prospects->rows[row][category][poker_leading_rank(keys[row])];
        weighed.promise += own.chance * own.worth;
        weighed.mix = weighed.mix * CATEGORY_COUNT + category;
        shoots *= own.chance;
        is_shot *= 1 - own.chance;
    }
    weighed.promise += (shoots - is_shot) * prospects->shoot_points;
    return weighed;
}

/* Among equals the keys decide, which puts good kickers in front, where they matter most.
 * No two undominated arrangements have the same front and middle keys. */
static bool is_better(candidate one, candidate other) {
    if (one.promise != other.promise) {
        return one.promise > other.promise;
    }
    if (one.rows->front_key != other.rows->front_key) {
        return one.rows->front_key > other.rows->front_key;
    }
    return one.rows->middle_key > other.rows->middle_key;
}

size_t pick_suggestions(const thirteen_list *found, const outlooks *prospects,
                        thirteen_arrangement best[MOST_SUGGESTIONS]) {
    candidate kept[MOST_SUGGESTIONS];
    size_t count = 0;
    for (size_t index = 0; index < found->count; index++) {
        candidate next = weigh(&found->items[index], prospects);
        /* Its rival is the one of its own mix, or in a full list the last. */
        size_t place = 0;
        while (place < count && place < MOST_SUGGESTIONS - 1 && kept[place].mix != next.mix) {
            place++;
        }
        if (place == count) {
            count++;
        } else if (!is_better(next, kept[place])) {
            continue;
        }
        for (; place && is_better(next, kept[place - 1]); place--) {
            kept[place] = kept[place - 1];
        }
        kept[place] = next;
    }
    for (size_t place = 0; place < count; place++) {
        best[place] = *kept[place].rows;
    }
    return count;
}
