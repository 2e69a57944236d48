/* Python's calls for one poker hand. */
#include "py_arguments.h"

/* Making and freeing an int costs more than ranking a hand, and there are under 10,000 keys. So
 * the first key to reach a slot keeps its int there. No key is 0. The GIL guards this. */
enum { SLOT_BITS = 14 };
static struct {
    poker_key key;
    PyObject *number;
} slots[1 << SLOT_BITS];

static inline PyObject *int_of_key(poker_key key) {
    size_t slot = key * UINT32_C(0x9E3779B1) >> (32 - SLOT_BITS);
    if (__builtin_expect(slots[slot].key == key, 1)) {
        return Py_NewRef(slots[slot].number);
    }
    PyObject *number = PyLong_FromLong(key);
    if (number && !slots[slot].key) {
        slots[slot].key = key;
        slots[slot].number = Py_NewRef(number);
    }
    return number;
}

void release_key_ints(void *module) {
    (void)module;
    for (size_t slot = 0; slot < 1 << SLOT_BITS; slot++) {
        slots[slot].key = 0;
        Py_CLEAR(slots[slot].number);
    }
}

static PyObject *rank_short(arguments args, int size) {
    card_set cards;
    if (!expect_arguments(args, 1, 1) || !read_cards(args, 0, size, size, &cards)) {
        return NULL;
    }
    return int_of_key(poker_rank_short(cards));
}

PY_FUNCTION(rank2) { return rank_short(args, 2); }
PY_FUNCTION(rank3) { return rank_short(args, 3); }

PY_FUNCTION(rank5) {
    card_set cards;
    wheel_rule wheel;
    if (!read_hand_and_wheel(args, 5, 5, &cards, &wheel)) {
        return NULL;
    }
    return int_of_key(poker_rank5(cards, wheel));
}

PY_FUNCTION(rank7) {
    card_set cards;
    wheel_rule wheel;
    if (!read_hand_and_wheel(args, 7, 7, &cards, &wheel)) {
        return NULL;
    }
    return int_of_key(poker_rank7(cards, wheel));
}

PY_FUNCTION(rank) {
    card_set cards;
    wheel_rule wheel;
    if (!read_hand_and_wheel(args, 1, 5, &cards, &wheel)) {
        return NULL;
    }
    bool five = count_bits(cards) == 5;
    return int_of_key(five ? poker_rank5(cards, wheel) : poker_rank_short(cards));
}

static PyObject *describe_key(arguments args, int (*describe)(poker_key)) {
    if (!expect_arguments(args, 1, 1)) {
        return NULL;
    }
    uint64_t key = bits_of(args.values[0]);
    if (!poker_is_key(key)) {
        raise_bad_choice("key", "the rank of a poker hand", args.values[0]);
        return NULL;
    }
    return PyLong_FromLong(describe((poker_key)key));
}

PY_FUNCTION(category) { return describe_key(args, poker_category); }
PY_FUNCTION(leading_rank) { return describe_key(args, poker_leading_rank); }

PyMethodDef poker_methods[] = {
    PY_METHOD(rank, "(mask, wheel=0, /)", "The key of one to five cards."),
    PY_METHOD(rank2, "(mask, /)", "The key of two cards."),
    PY_METHOD(rank3, "(mask, /)", "The key of three cards."),
    PY_METHOD(rank5, "(mask, wheel=0, /)", "The key of five cards: larger for a better hand."),
    PY_METHOD(rank7, "(mask, wheel=0, /)", "The key of the best five of seven cards."),
    PY_METHOD(category, "(key, /)", "From 0, high card, to 8, straight flush."),
    PY_METHOD(leading_rank, "(key, /)", "The rank that is compared first; the 5 in a wheel."),
    {0},
};
