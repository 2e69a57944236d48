/* Python's calls for one poker hand. */
#include "py_arguments.h"

static PyObject *rank_short(arguments args, int size) {
    card_set cards;
    if (!expect_arguments(args, 1, 1) || !read_cards(args, 0, size, size, &cards)) {
        return NULL;
    }
    return PyLong_FromLong(poker_rank_short(cards));
}

PY_FUNCTION(rank2) { return rank_short(args, 2); }
PY_FUNCTION(rank3) { return rank_short(args, 3); }

PY_FUNCTION(rank5) {
    card_set cards;
    wheel_rule wheel;
    if (!read_hand_and_wheel(args, 5, 5, &cards, &wheel)) {
        return NULL;
    }
    return PyLong_FromLong(poker_rank5(cards, wheel));
}

PY_FUNCTION(rank7) {
    card_set cards;
    wheel_rule wheel;
    if (!read_hand_and_wheel(args, 7, 7, &cards, &wheel)) {
        return NULL;
    }
    return PyLong_FromLong(poker_rank7(cards, wheel));
}

PY_FUNCTION(rank) {
    card_set cards;
    wheel_rule wheel;
    if (!read_hand_and_wheel(args, 1, 5, &cards, &wheel)) {
        return NULL;
    }
    bool five = count_bits(cards) == 5;
    return PyLong_FromLong(five ? poker_rank5(cards, wheel) : poker_rank_short(cards));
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
