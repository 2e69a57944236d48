/* Ranks each three and five of the thirteen cards once, then takes the backs from the strongest.
 * All that was found earlier has as good a back, so an arrangement is undominated just when its
 * middle beats every middle found so far beside as good a front. */
#include "thirteen.h"

#include <stdlib.h>
#include <string.h>

#include "batch.h"

enum {
    FIVE_COUNT = 1287,
    FRONT_COUNT = 286,
    FRONT_WORDS = (FRONT_COUNT + 63) / 64,
    WHOLE_HAND = (1 << THIRTEEN_HAND_SIZE) - 1,
    RADIX_BITS = 10,
    RADIX_PASSES = 3,
};
_Static_assert(RADIX_BITS *RADIX_PASSES >= POKER_KEY_BITS, "the sort must see the whole key");

/* Some of the hand's cards: bit i stands for its card i. */
typedef uint16_t subset;

typedef struct {
    poker_key key;
    subset cards;
} row;

typedef struct {
    card_set cards[THIRTEEN_HAND_SIZE];
    poker_key key_of_five[WHOLE_HAND + 1];
    row backs[FIVE_COUNT], fronts[FRONT_COUNT];
    /* For each card, a bit for each front that doesn't use it. */
    uint64_t fronts_without[THIRTEEN_HAND_SIZE][FRONT_WORDS];
    /* For each front, the best middle found with it or a better one. It never falls from one
     * front to the next. */
    poker_key middle_to_beat[FRONT_COUNT];
} search;

static unsigned digit(poker_key key, int pass) {
    return ~key >> RADIX_BITS * pass & ((1 << RADIX_BITS) - 1);
}

/* A radix sort, stable and strongest first, that spoils `unsorted`. */
static void sort_rows(row *unsorted, row *sorted, int count) {
    uint16_t starts[RADIX_PASSES][1 << RADIX_BITS] = {0};
    for (int index = 0; index < count; index++) {
        for (int pass = 0; pass < RADIX_PASSES; pass++) {
            starts[pass][digit(unsorted[index].key, pass)]++;
        }
    }
    for (int pass = 0; pass < RADIX_PASSES; pass++) {
        uint16_t total = 0;
        for (int value = 0; value < 1 << RADIX_BITS; value++) {
            uint16_t size = starts[pass][value];
            starts[pass][value] = total;
            total += size;
        }
        const row *from = pass % 2 ? sorted : unsorted;
        row *to = pass % 2 ? unsorted : sorted;
        for (int index = 0; index < count; index++) {
            to[starts[pass][digit(from[index].key, pass)]++] = from[index];
        }
    }
}

static void rank_rows(search *state, wheel_rule wheel) {
    const card_set *cards = state->cards;
    row threes[FRONT_COUNT], fives[FIVE_COUNT];
    card_set hands[FIVE_COUNT];
    int three_count = 0, five_count = 0;
    for (int a = 0; a < THIRTEEN_HAND_SIZE; a++) {
        for (int b = a + 1; b < THIRTEEN_HAND_SIZE; b++) {
            for (int c = b + 1; c < THIRTEEN_HAND_SIZE; c++) {
                card_set three = cards[a] | cards[b] | cards[c];
                subset chosen = (subset)(1 << a | 1 << b | 1 << c);
                threes[three_count++] = (row){poker_rank_short(three), chosen};
                for (int d = c + 1; d < THIRTEEN_HAND_SIZE; d++) {
                    for (int e = d + 1; e < THIRTEEN_HAND_SIZE; e++) {
                        hands[five_count] = three | cards[d] | cards[e];
                        fives[five_count++].cards = (subset)(chosen | 1 << d | 1 << e);
                    }
                }
            }
        }
    }
    poker_key keys[FIVE_COUNT];
    batch_current_path()->rank5(hands, keys, FIVE_COUNT, wheel);
    for (int index = 0; index < FIVE_COUNT; index++) {
        fives[index].key = state->key_of_five[fives[index].cards] = keys[index];
    }
    sort_rows(fives, state->backs, FIVE_COUNT);
    sort_rows(threes, state->fronts, FRONT_COUNT);
}

static void index_fronts(search *state) {
    memset(state->middle_to_beat, 0, sizeof state->middle_to_beat);
    memset(state->fronts_without, 0xFF, sizeof state->fronts_without);
    for (int front = 0; front < FRONT_COUNT; front++) {
        for (unsigned rest = state->fronts[front].cards; rest; rest &= rest - 1) {
            state->fronts_without[lowest_index(rest)][front / 64] ^= UINT64_C(1) << front % 64;
        }
    }
}

static card_set cards_of(const search *state, unsigned chosen) {
    card_set cards = 0;
    for (; chosen; chosen &= chosen - 1) {
        cards |= state->cards[lowest_index(chosen)];
    }
    return cards;
}

static bool make_room(thirteen_list *found) {
    if (found->count < found->capacity) {
        return true;
    }
    size_t capacity = found->capacity ? 2 * found->capacity : 64;
    thirteen_arrangement *items = realloc(found->items, capacity * sizeof *items);
    if (items) {
        found->items = items;
        found->capacity = capacity;
    }
    return items != NULL;
}

/* Nothing found dominates the newcomer, but it may dominate others with an equal back. Those are
 * at the end of the list, by falling middle and so by rising front. */
static void insert(thirteen_list *found, thirteen_arrangement newcomer) {
    thirteen_arrangement *end = found->items + found->count, *place = end;
    while (place > found->items && place[-1].back_key == newcomer.back_key &&
           place[-1].middle_key <= newcomer.middle_key) {
        place--;
    }
    thirteen_arrangement *kept = place;
    while (kept < end && kept->front_key <= newcomer.front_key) {
        kept++;
    }
    memmove(place + 1, kept, (size_t)(end - kept) * sizeof *kept);
    *place = newcomer;
    found->count = found->count + 1 - (size_t)(kept - place);
}

static bool record(search *state, int front_index, row middle, row back, thirteen_list *found) {
    if (!make_room(found)) {
        return false;
    }
    row front = state->fronts[front_index];
    insert(found,
           (thirteen_arrangement){cards_of(state, front.cards), cards_of(state, middle.cards),
                                  cards_of(state, back.cards), front.key, middle.key, back.key});
    int index = front_index;
    while (index > 0 && state->fronts[index - 1].key == front.key) {
        index--;
    }
    for (; index < FRONT_COUNT && state->middle_to_beat[index] < middle.key; index++) {
        state->middle_to_beat[index] = middle.key;
    }
    return true;
}

/* Tries a back with each front from `first` to `last` that shares no card with it. */
static bool try_back(search *state, row back, int first, int last, thirteen_list *found) {
    const uint64_t *without[5];
    unsigned rest = back.cards;
    for (int card = 0; card < 5; card++, rest &= rest - 1) {
        without[card] = state->fronts_without[lowest_index(rest)];
    }
    for (int word = first / 64; word <= last / 64; word++) {
        uint64_t fronts = without[0][word] & without[1][word] & without[2][word] &
                          without[3][word] & without[4][word];
        fronts &= word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
        fronts &= word == last / 64 ? UINT64_MAX >> (63 - last % 64) : UINT64_MAX;
        for (; fronts; fronts &= fronts - 1) {
            int index = 64 * word + lowest_index(fronts);
            row front = state->fronts[index];
            subset cards = WHOLE_HAND ^ back.cards ^ front.cards;
            row middle = {state->key_of_five[cards], cards};
            if (middle.key > state->middle_to_beat[index] && middle.key <= back.key &&
                middle.key >= front.key && !record(state, index, middle, back, found)) {
                return false;
            }
        }
    }
    return true;
}

bool thirteen_search(card_set hand, wheel_rule wheel, thirteen_list *found) {
    search state;
    list_cards(hand, state.cards);
    rank_rows(&state, wheel);
    index_fronts(&state);
    found->count = 0;
    int first = 0, last = FRONT_COUNT - 1;
    for (int index = 0; index < FIVE_COUNT; index++) {
        row back = state.backs[index];
        /* A middle can't beat its back. So as backs weaken, strong fronts can only foul, and weak
         * ones can't improve on the middle that they have. */
        while (first <= last && state.fronts[first].key > back.key) {
            first++;
        }
        while (first <= last && state.middle_to_beat[last] >= back.key) {
            last--;
        }
        if (first > last) {
            break;
        }
        if (!try_back(&state, back, first, last, found)) {
            return false;
        }
    }
    return true;
}
