/* The loops that would otherwise be most of a Thirteen Cards or Pai Gow deal. */
#include "py_arguments.h"

#include "poker_hand.h"
#include "suggestions.h"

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
    PY_METHOD(encoded_poker_hand, "(mask, /)", "One to five cards as a serialised PokerHand."),
    PY_METHOD(thirteen_suggestions, "(mask, wheel, outlooks, /)",
              "Up to eight (front, middle, back) masks, the most promising first."),
    {0},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "cardroom_games._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
