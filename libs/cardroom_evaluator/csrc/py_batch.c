/* Python's calls for many hands, and for the choice of path. */
#include "py_arguments.h"

#include "batch.h"

/* Whether a struct format is one integer in this machine's byte order. */
static bool is_native_integer(const char *format) {
    if (*format && strchr(PY_LITTLE_ENDIAN ? "@=<" : "@=>!", *format)) {
        format++;
    }
    return *format && strchr("iIlLqQnN", *format) && !format[1];
}

static bool check_layout(const Py_buffer *view, const char *name, Py_ssize_t item_bytes) {
    const char *format = view->format ? view->format : "B";
    bool untyped = strcmp(format, "B") == 0;
    if (!untyped && !(is_native_integer(format) && view->itemsize == item_bytes)) {
        PyErr_Format(PyExc_TypeError,
                     "%s must hold %zd-bit integers in this machine's byte order, not '%.20s'",
                     name, 8 * item_bytes, format);
    } else if (!PyBuffer_IsContiguous(view, 'C')) {
        PyErr_Format(PyExc_ValueError, "%s must be contiguous", name);
    } else if (view->len % item_bytes) {
        PyErr_Format(PyExc_ValueError, "%s has %zd bytes, which is not a multiple of %zd", name,
                     view->len, item_bytes);
    } else if (view->len && (uintptr_t)view->buf % (uintptr_t)item_bytes) {
        PyErr_Format(PyExc_ValueError, "%s must be aligned to %zd bytes", name, item_bytes);
    } else {
        return true;
    }
    return false;
}

static bool check_buffers(const Py_buffer *masks, const Py_buffer *out) {
    if (!check_layout(masks, "masks", sizeof(card_set)) ||
        !check_layout(out, "out", sizeof(poker_key))) {
        return false;
    }
    size_t mask_count = (size_t)masks->len / sizeof(card_set);
    size_t key_count = (size_t)out->len / sizeof(poker_key);
    uintptr_t masks_start = (uintptr_t)masks->buf, out_start = (uintptr_t)out->buf;
    if (out->readonly) {
        PyErr_SetString(PyExc_TypeError, "out is read-only");
    } else if (mask_count != key_count) {
        PyErr_Format(PyExc_ValueError, "masks and out differ in length: %zu and %zu", mask_count,
                     key_count);
    } else if (masks_start < out_start + (uintptr_t)out->len &&
               out_start < masks_start + (uintptr_t)masks->len) {
        PyErr_SetString(PyExc_ValueError, "masks and out overlap");
    } else {
        return true;
    }
    return false;
}

static void raise_first_bad_mask(const card_set *hands, size_t count, int hand_size) {
    for (size_t index = 0; index < count; index++) {
        card_set hand = hands[index];
        if (is_hand_of(hand, hand_size)) {
            continue;
        }
        char subject[32];
        PyOS_snprintf(subject, sizeof subject, "masks[%zu]", index);
        PyObject *mask = PyLong_FromUnsignedLongLong(hand);
        if (mask) {
            raise_bad_cards(subject, mask, hand_size, hand_size);
            Py_DECREF(mask);
        }
        return;
    }
    PyErr_SetString(PyExc_ValueError, "masks changed while it was being ranked");
}

static bool rank_buffers(const Py_buffer *masks, const Py_buffer *out, int hand_size,
                         wheel_rule wheel) {
    const batch_path *path = batch_current_path();
    batch_ranker *ranker = hand_size == 5 ? path->rank5 : path->rank7;
    size_t count = (size_t)masks->len / sizeof(card_set);
    PyThreadState *thread = PyEval_SaveThread();
    bool valid = ranker(masks->buf, out->buf, count, wheel);
    PyEval_RestoreThread(thread);
    if (!valid) {
        raise_first_bad_mask(masks->buf, count, hand_size);
    }
    return valid;
}

static PyObject *rank_batch(arguments args, int hand_size) {
    wheel_rule wheel;
    Py_buffer masks, out;
    /* Asking for any layout, read-only, leaves the refusals and their wording to us. */
    if (!expect_arguments(args, 2, 3) || !read_wheel(args, 2, &wheel) ||
        PyObject_GetBuffer(args.values[0], &masks, PyBUF_FULL_RO) < 0) {
        return NULL;
    }
    bool done = false;
    if (PyObject_GetBuffer(args.values[1], &out, PyBUF_FULL_RO) == 0) {
        done = check_buffers(&masks, &out) && rank_buffers(&masks, &out, hand_size, wheel);
        PyBuffer_Release(&out);
    }
    PyBuffer_Release(&masks);
    return done ? Py_NewRef(Py_None) : NULL;
}

PY_FUNCTION(rank5_batch) { return rank_batch(args, 5); }
PY_FUNCTION(rank7_batch) { return rank_batch(args, 7); }

static PyObject *usable_path_names(void) {
    PyObject *names = PyList_New(0);
    for (const batch_path *const *path = batch_paths; names && *path; path++) {
        if (!(*path)->is_usable()) {
            continue;
        }
        PyObject *name = PyUnicode_FromString((*path)->name);
        if (!name || PyList_Append(names, name) < 0) {
            Py_CLEAR(names);
        }
        Py_XDECREF(name);
    }
    PyObject *tuple = names ? PyList_AsTuple(names) : NULL;
    Py_XDECREF(names);
    return tuple;
}

PY_FUNCTION(paths) { return expect_arguments(args, 0, 0) ? usable_path_names() : NULL; }

PY_FUNCTION(current_path) {
    return expect_arguments(args, 0, 0) ? PyUnicode_FromString(batch_current_path()->name) : NULL;
}

PY_FUNCTION(use_path) {
    if (!expect_arguments(args, 1, 1)) {
        return NULL;
    }
    PyObject *name = args.values[0];
    if (!PyUnicode_Check(name)) {
        return PyErr_Format(PyExc_TypeError, "a path's name is a str, not %.40R", name);
    }
    for (const batch_path *const *path = batch_paths; *path; path++) {
        if (PyUnicode_CompareWithASCIIString(name, (*path)->name) == 0 && (*path)->is_usable()) {
            batch_use_path(*path);
            Py_RETURN_NONE;
        }
    }
    PyObject *usable = usable_path_names();
    if (usable) {
        PyErr_Format(PyExc_ValueError, "this CPU has no path %.40R; it has %R", name, usable);
        Py_DECREF(usable);
    }
    return NULL;
}

PyMethodDef batch_methods[] = {
    PY_METHOD(rank5_batch, "(masks, out, wheel=0, /)",
              "rank5 from a buffer of uint64 into one of uint32, without the GIL."),
    PY_METHOD(rank7_batch, "(masks, out, wheel=0, /)",
              "rank7 from a buffer of uint64 into one of uint32, without the GIL."),
    PY_METHOD(paths, "()", "The batch paths that this CPU can run, fastest first."),
    PY_METHOD(current_path, "()", "The path that batches run on."),
    PY_METHOD(use_path, "(name, /)", "Run this process's batches on one of paths()."),
    {0},
};
