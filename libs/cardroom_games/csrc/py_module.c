/* The loops that would otherwise be most of the work of showing a hand. */
#include "py_arguments.h"

#include "messages.h"
#include "suggestions.h"

PY_FUNCTION(encoded_cards) {
    if (!expect_arguments(args, 3, 3)) {
        return NULL;
    }
    uint64_t field = bits_of(args.values[0]);
    if (field < 1 || field > LAST_SHORT_FIELD) {
        raise_bad_choice("field_number", "from 1 to 15", args.values[0]);
        return NULL;
    }
    PyObject *order = args.values[1];
    if (!PyBytes_Check(order) || PyBytes_GET_SIZE(order) != DECK_SIZE) {
        raise_bad_choice("order", "52 bytes", order);
        return NULL;
    }
    card_set cards;
    if (!read_cards(args, 2, 0, DECK_SIZE, &cards)) {
        return NULL;
    }
    uint8_t out[DECK_SIZE * CARD_FIELD_BYTES];
    size_t size = encode_cards(cards, (int)field, (uint8_t *)PyBytes_AS_STRING(order), out);
    return PyBytes_FromStringAndSize((char *)out, (Py_ssize_t)size);
}

PY_FUNCTION(encoded_poker_hand) {
    card_set cards;
    if (!expect_arguments(args, 1, 1) || !read_cards(args, 0, 1, 5, &cards)) {
        return NULL;
    }
    uint8_t out[LONGEST_POKER_HAND_BYTES];
    return PyBytes_FromStringAndSize((char *)out, (Py_ssize_t)encode_poker_hand(cards, out));
}

PY_FUNCTION(thirteen_suggestions) {
    card_set hand;
    wheel_rule wheel;
    if (!expect_arguments(args, 3, 3) ||
        !read_cards(args, 0, THIRTEEN_HAND_SIZE, THIRTEEN_HAND_SIZE, &hand) ||
        !read_wheel(args, 1, &wheel)) {
        return NULL;
    }
    PyObject *packed = args.values[2];
    if (!PyBytes_Check(packed) || PyBytes_GET_SIZE(packed) != sizeof(outlooks)) {
        return PyErr_Format(PyExc_ValueError, "outlooks must be %zu bytes", sizeof(outlooks));
    }
    thirteen_list found = {0};
    if (!thirteen_search(hand, wheel, &found)) {
        free(found.items);
        return PyErr_NoMemory();
    }
    outlooks prospects;
    memcpy(&prospects, PyBytes_AS_STRING(packed), sizeof prospects);
    thirteen_arrangement best[MOST_SUGGESTIONS];
    size_t count = pick_suggestions(&found, &prospects, best);
    free(found.items);
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t index = 0; list && index < count; index++) {
        unsigned long long masks[] = {best[index].front, best[index].middle, best[index].back};
        PyObject *rows = Py_BuildValue("KKK", masks[0], masks[1], masks[2]);
        if (rows) {
            PyList_SET_ITEM(list, (Py_ssize_t)index, rows);
        } else {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyMethodDef functions[] = {
    PY_METHOD(encoded_cards, "(field_number, order, mask, /)",
              "A repeated Card field, in the order that `order` lists the deck."),
    PY_METHOD(encoded_poker_hand, "(mask, /)", "One to five cards as a serialised PokerHand."),
    PY_METHOD(thirteen_suggestions, "(mask, wheel, outlooks, /)",
              "Up to eight (front, middle, back) masks, the most promising first."),
    {0},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "cardroom_games._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
