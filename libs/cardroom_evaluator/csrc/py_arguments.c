#include "py_arguments.h"

void raise_argument_count(const char *function, Py_ssize_t given, int fewest, int most) {
    if (fewest == most) {
        PyErr_Format(PyExc_TypeError, "%s takes %d argument%s, got %zd", function, most,
                     most == 1 ? "" : "s", given);
    } else {
        PyErr_Format(PyExc_TypeError, "%s takes %d to %d arguments, got %zd", function, fewest,
                     most, given);
    }
}

void raise_bad_cards(const char *subject, PyObject *mask, int fewest, int most) {
    if (PyErr_Occurred()) {
        return;
    }
    card_set cards = bits_of(mask);
    PyObject *hex = PyErr_Occurred() ? NULL : PyNumber_ToBase(mask, 16);
    if (!hex) {
        return;
    }
    if (cards & ~FULL_DECK) {
        PyErr_Format(PyExc_ValueError, "%s: mask %.40U has bits outside the deck", subject, hex);
    } else if (fewest == most) {
        PyErr_Format(PyExc_ValueError, "%s: expected %d cards, got %d (mask %U)", subject, most,
                     count_bits(cards), hex);
    } else {
        PyErr_Format(PyExc_ValueError, "%s: expected %d to %d cards, got %d (mask %U)", subject,
                     fewest, most, count_bits(cards), hex);
    }
    Py_DECREF(hex);
}

void raise_bad_choice(const char *name, const char *choices, PyObject *given) {
    if (!PyErr_Occurred()) {
        PyErr_Format(PyExc_ValueError, "%s must be %s, not %.40R", name, choices, given);
    } else if (PyErr_ExceptionMatches(PyExc_TypeError)) {
        PyErr_Clear();
        PyErr_Format(PyExc_TypeError, "%s must be %s, not %.40R", name, choices, given);
    }
}
