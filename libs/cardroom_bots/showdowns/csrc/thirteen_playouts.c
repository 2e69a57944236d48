#include <stdlib.h>
#include <string.h>

#include "showdowns.h"

static int count_below(const poker_key quantiles[QUANTILE_COUNT], uint64_t key) {
    int count = 0;
    for (int step = QUANTILE_COUNT / 2; step; step /= 2) {
        count += quantiles[count + step - 1] < key ? step : 0;
    }
    return count + (quantiles[count] < key);
}

/* Takes the rows to be independent. */
double thirteen_promise(const thirteen_model *model, const poker_key keys[ROW_COUNT]) {
    double points = 0, wins_all = 1, loses_all = 1;
    for (int row = 0; row < ROW_COUNT; row++) {
        const poker_key *quantiles = model->quantiles[row];
        double wins = (double)count_below(quantiles, keys[row]) / QUANTILE_COUNT;
        double loses = 1 - (double)count_below(quantiles, keys[row] + UINT64_C(1)) / QUANTILE_COUNT;
        points += wins * (1 + model->bonuses[row][poker_category(keys[row])]) - loses;
        wins_all *= wins;
        loses_all *= loses;
    }
    return points + model->shoot_points * (wins_all - loses_all);
}

static void pick(const thirteen_list *found, const thirteen_model *model,
                 poker_key best[ROW_COUNT]) {
    double best_promise = 0;
    for (size_t index = 0; index < found->count; index++) {
        const thirteen_arrangement *each = &found->items[index];
        poker_key keys[ROW_COUNT] = {each->front_key, each->middle_key, each->back_key};
        double promise = thirteen_promise(model, keys);
        /* Later arrangements have weaker backs, whose kickers serve better further forward. */
        if (index == 0 || promise >= best_promise) {
            best_promise = promise;
            memcpy(best, keys, sizeof keys);
        }
    }
}

bool thirteen_play(card_set unseen, wheel_rule wheel, const thirteen_model *model, int rivals,
                   int playouts, dice rolls, poker_key (*keys)[ROW_COUNT]) {
    deck cards = deck_of(unseen);
    thirteen_list found = {0};
    bool has_memory = true;
    for (int index = 0; has_memory && index < rivals * playouts; index++) {
        if (index % rivals == 0) {
            gather(&cards);
        }
        has_memory = thirteen_search(deal(&cards, THIRTEEN_HAND_SIZE, 0, &rolls), wheel, &found);
        pick(&found, model, keys[index]);
    }
    free(found.items);
    return has_memory;
}
