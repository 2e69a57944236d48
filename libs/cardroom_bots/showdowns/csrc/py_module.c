/* Python's calls. Each copies and checks its arguments, and then plays without the GIL. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "showdowns.h"

enum { MAX_PLAYOUTS = 1 << 24, THIRTEEN_MAX_RIVALS = 3 };

static bool require(bool holds, const char *problem) {
    if (!holds) {
        PyErr_SetString(PyExc_ValueError, problem);
    }
    return holds;
}

static bool check_cards(card_set cards, int fewest, int most) {
    int count = count_bits(cards);
    if (cards & ~FULL_DECK || count < fewest || count > most) {
        PyErr_Format(PyExc_ValueError, "mask %llu is not a set of %d to %d cards",
                     (unsigned long long)cards, fewest, most);
        return false;
    }
    return true;
}

static bool check_playouts(int playouts) {
    return require(playouts > 0 && playouts <= MAX_PLAYOUTS, "playouts must be from 1 to 2**24");
}

static bool copy_bytes(void *to, size_t size, const char *from, Py_ssize_t given, const char *name) {
    if ((size_t)given != size) {
        PyErr_Format(PyExc_ValueError, "%s must have %zu bytes, not %zd", name, size, given);
        return false;
    }
    memcpy(to, from, size);
    return true;
}

/* Takes over `item`. If there is none, drops the list and leaves NULL in its place. */
static void set_item(PyObject **list, Py_ssize_t index, PyObject *item) {
    if (item) {
        PyList_SET_ITEM(*list, index, item);
    } else {
        Py_CLEAR(*list);
    }
}

static PyObject *py_pai_gow_wins(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long unseen, seed;
    int second_wheel, playouts;
    PyObject *splits;
    if (!PyArg_ParseTuple(args, "KpO!iK", &unseen, &second_wheel, &PyTuple_Type, &splits, &playouts,
                          &seed) ||
        !check_cards(unseen, PAI_GOW_HAND_SIZE, DECK_SIZE) || !check_playouts(playouts) ||
        !require(PyTuple_GET_SIZE(splits) <= PAI_GOW_SPLIT_COUNT, "there are at most 21 splits")) {
        return NULL;
    }
    pai_gow_trial trials[PAI_GOW_SPLIT_COUNT] = {0};
    int count = (int)PyTuple_GET_SIZE(splits);
    for (int index = 0; index < count; index++) {
        pai_gow_trial *trial = &trials[index];
        if (!PyArg_Parse(PyTuple_GET_ITEM(splits, index), "(II)", &trial->low_key,
                         &trial->high_key)) {
            return NULL;
        }
    }
    PyThreadState *thread = PyEval_SaveThread();
    pai_gow_play(unseen, (wheel_rule)second_wheel, trials, count, playouts, (dice){seed});
    PyEval_RestoreThread(thread);
    PyObject *list = PyList_New(count);
    for (int index = 0; list && index < count; index++) {
        pai_gow_trial each = trials[index];
        set_item(&list, index,
                 Py_BuildValue("iii", (int)each.low_wins, (int)each.high_wins,
                               (int)each.double_wins));
    }
    return list;
}

static PyObject *py_thirteen_promise(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *bytes;
    Py_ssize_t size;
    poker_key keys[ROW_COUNT];
    thirteen_model model;
    if (!PyArg_ParseTuple(args, "y#(III)", &bytes, &size, &keys[0], &keys[1], &keys[2]) ||
        !copy_bytes(&model, sizeof model, bytes, size, "model") ||
        !require(poker_is_key(keys[0]) && poker_is_key(keys[1]) && poker_is_key(keys[2]),
                 "keys must be those of poker hands")) {
        return NULL;
    }
    return PyFloat_FromDouble(thirteen_promise(&model, keys));
}

static PyObject *py_thirteen_rivals(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long unseen, seed;
    int second_wheel, rivals, playouts;
    const char *bytes;
    Py_ssize_t size;
    thirteen_model model;
    if (!PyArg_ParseTuple(args, "Kpy#iiK", &unseen, &second_wheel, &bytes, &size, &rivals,
                          &playouts, &seed) ||
        !require(rivals >= 1 && rivals <= THIRTEEN_MAX_RIVALS, "rivals must be from 1 to 3") ||
        !check_cards(unseen, rivals * THIRTEEN_HAND_SIZE, DECK_SIZE) || !check_playouts(playouts) ||
        !copy_bytes(&model, sizeof model, bytes, size, "model")) {
        return NULL;
    }
    int count = rivals * playouts;
    poker_key(*keys)[ROW_COUNT] = PyMem_Calloc((size_t)count, sizeof *keys);
    PyThreadState *thread = PyEval_SaveThread();
    bool played = keys && thirteen_play(unseen, (wheel_rule)second_wheel, &model, rivals, playouts,
                                        (dice){seed}, keys);
    PyEval_RestoreThread(thread);
    PyObject *list = played ? PyList_New(count) : PyErr_NoMemory();
    for (int index = 0; list && index < count; index++) {
        set_item(&list, index, Py_BuildValue("III", keys[index][0], keys[index][1], keys[index][2]));
    }
    PyMem_Free(keys);
    return list;
}

static bool read_rival(PyObject *fields, osphe_rival *rival) {
    unsigned long long face_up;
    const char *bytes;
    Py_ssize_t size;
    if (!require(PyTuple_Check(fields), "a rival is a tuple") ||
        !PyArg_ParseTuple(fields, "Ky#dd", &face_up, &bytes, &size, &rival->paid_if_in,
                          &rival->paid_if_out) ||
        !copy_bytes(rival->stays, sizeof rival->stays, bytes, size, "stays")) {
        return false;
    }
    rival->face_up = face_up;
    for (int card = 0; card < CARD_INDEXES; card++) {
        if (!require(rival->stays[card] >= 0 && rival->stays[card] <= 1, "stays are chances")) {
            return false;
        }
    }
    return true;
}

/* No card may be in two places, and there must be enough for everyone to get five. */
static bool check_table(const osphe_table *table, card_set face_downs) {
    card_set seen = 0;
    int needed = 0;
    for (int seat = 0; seat <= table->rival_count; seat++) {
        card_set face_up = seat ? table->rivals[seat - 1].face_up : table->face_up;
        if (!check_cards(face_up, 0, OSPHE_HAND_SIZE - 1) ||
            !require(!(face_up & (seen | table->unseen | face_downs)), "a card is in two places")) {
            return false;
        }
        seen |= face_up;
        needed += OSPHE_HAND_SIZE - count_bits(face_up);
    }
    return check_cards(face_downs, 1, DECK_SIZE) &&
           check_cards(table->unseen, needed - !(face_downs & table->unseen), DECK_SIZE);
}

static PyObject *py_osphe_takings(PyObject *Py_UNUSED(module), PyObject *args) {
    unsigned long long face_up, face_downs, unseen, seed;
    int suit_breaks_ties, playouts;
    double paid;
    PyObject *rivals;
    if (!PyArg_ParseTuple(args, "KKdO!KpiK", &face_up, &face_downs, &paid, &PyTuple_Type, &rivals,
                          &unseen, &suit_breaks_ties, &playouts, &seed) ||
        !check_playouts(playouts) ||
        !require(PyTuple_GET_SIZE(rivals) <= OSPHE_MAX_RIVALS, "there are at most 4 rivals")) {
        return NULL;
    }
    osphe_table table = {.face_up = face_up, .unseen = unseen, .paid = paid,
                         .suit_breaks_ties = suit_breaks_ties,
                         .rival_count = (int)PyTuple_GET_SIZE(rivals)};
    for (int index = 0; index < table.rival_count; index++) {
        if (!read_rival(PyTuple_GET_ITEM(rivals, index), &table.rivals[index])) {
            return NULL;
        }
    }
    if (!check_table(&table, face_downs)) {
        return NULL;
    }
    double takings[CARD_INDEXES] = {0};
    PyThreadState *thread = PyEval_SaveThread();
    osphe_play(&table, face_downs, playouts, (dice){seed}, takings);
    PyEval_RestoreThread(thread);
    PyObject *list = PyList_New(CARD_INDEXES);
    for (int card = 0; list && card < CARD_INDEXES; card++) {
        set_item(&list, card, PyFloat_FromDouble(takings[card]));
    }
    return list;
}

static PyMethodDef methods[] = {
    {"pai_gow_wins", py_pai_gow_wins, METH_VARARGS, NULL},
    {"thirteen_promise", py_thirteen_promise, METH_VARARGS, NULL},
    {"thirteen_rivals", py_thirteen_rivals, METH_VARARGS, NULL},
    {"osphe_takings", py_osphe_takings, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "cardroom_bots.showdowns._native",
    .m_doc = "The C side of cardroom_bots.showdowns. Its stub describes each call.",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
