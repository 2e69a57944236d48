/* Reading Python arguments. Each reader returns false with an exception set that names the cause.
 * They are inline because a call of rank5 is little else. */
#ifndef CARDROOM_PY_ARGUMENTS_H
#define CARDROOM_PY_ARGUMENTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "poker.h"

typedef struct {
    const char *function;
    PyObject *const *values;
    Py_ssize_t count;
} arguments;

/* Defines the C side of a Python function with positional arguments, which it reads from `args`. */
#define PY_FUNCTION(name)                                                                          \
    static inline PyObject *name##_body(arguments args);                                           \
    static PyObject *py_##name(PyObject *module, PyObject *const *values, Py_ssize_t count) {      \
        (void)module;                                                                              \
        return name##_body((arguments){#name, values, count});                                     \
    }                                                                                              \
    static inline PyObject *name##_body(arguments args)

#define PY_METHOD(name, signature, summary)                                                        \
    {                                                                                              \
#name, (PyCFunction)(void (*)(void))py_##name, METH_FASTCALL,                              \
            #name signature "\n--\n\n" summary                                                     \
    }

#define COLD __attribute__((cold))

COLD void raise_argument_count(const char *function, Py_ssize_t given, int fewest, int most);
COLD void raise_bad_cards(const char *subject, PyObject *mask, int fewest, int most);
COLD void raise_bad_choice(const char *name, const char *choices, PyObject *given);

static inline bool expect_arguments(arguments args, int fewest, int most) {
    if (args.count < fewest || args.count > most) {
        raise_argument_count(args.function, args.count, fewest, most);
        return false;
    }
    return true;
}

/* A number too large or negative reads as one with its top bit set, which no caller accepts.
 * So does anything that is no integer, with TypeError set. */
static inline uint64_t bits_of(PyObject *number) {
    int overflow;
    return (uint64_t)PyLong_AsLongLongAndOverflow(number, &overflow);
}

static inline bool read_cards(arguments args, int index, int fewest, int most, card_set *cards) {
    *cards = bits_of(args.values[index]);
    int size = count_bits(*cards);
    if (*cards & ~FULL_DECK || size < fewest || size > most) {
        raise_bad_cards(args.function, args.values[index], fewest, most);
        return false;
    }
    return true;
}

/* An optional 0 or 1. */
static inline bool read_choice(arguments args, int index, const char *name, const char *choices,
                               bool *is_one) {
    uint64_t choice = index < args.count ? bits_of(args.values[index]) : 0;
    if (choice > 1) {
        raise_bad_choice(name, choices, args.values[index]);
        return false;
    }
    *is_one = choice;
    return true;
}

static inline bool read_wheel(arguments args, int index, wheel_rule *wheel) {
    bool second = false;
    bool valid = read_choice(args, index, "wheel", "WHEEL_LOWEST or WHEEL_SECOND", &second);
    *wheel = second ? WHEEL_SECOND : WHEEL_LOWEST;
    return valid;
}

/* The arguments (mask, wheel=WHEEL_LOWEST). */
static inline bool read_hand_and_wheel(arguments args, int fewest, int most, card_set *cards,
                                       wheel_rule *wheel) {
    return expect_arguments(args, 1, 2) && read_cards(args, 0, fewest, most, cards) &&
           read_wheel(args, 1, wheel);
}

/* What the other py_*.c files give to py_module.c. */
extern PyMethodDef poker_methods[], batch_methods[], game_methods[];
void release_key_ints(void *module);

#endif
