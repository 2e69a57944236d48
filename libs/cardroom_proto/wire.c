/* The two shapes of a protobuf field. wire.pyi describes the functions. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { VARINT = 0, LENGTH_DELIMITED = 2, LONGEST_HEAD = 20, LAST_FIELD_NUMBER = (1 << 29) - 1 };

static char *put_varint(char *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (char)(value | 0x80);
    }
    *out++ = (char)value;
    return out;
}

/* Returns the end of the tag, or NULL with an exception set. */
static char *put_tag(char *out, PyObject *field_number, unsigned wire_type) {
    long read = PyLong_AsLong(field_number);
    if (read < 1 || read > LAST_FIELD_NUMBER) {
        if (!PyErr_Occurred()) {
            PyErr_Format(PyExc_ValueError, "%ld is no field number", read);
        }
        return NULL;
    }
    return put_varint(out, (uint64_t)read << 3 | wire_type);
}

static PyObject *field(PyObject *Py_UNUSED(module), PyObject *const *arguments, Py_ssize_t count) {
    if (count < 1) {
        return PyErr_Format(PyExc_TypeError, "field() needs a field number");
    }
    Py_ssize_t size = 0;
    for (Py_ssize_t part = 1; part < count; part++) {
        if (!PyBytes_Check(arguments[part])) {
            return PyErr_Format(PyExc_TypeError, "a field's parts must be bytes");
        }
        size += PyBytes_GET_SIZE(arguments[part]);
    }
    char head[LONGEST_HEAD], *end = put_tag(head, arguments[0], LENGTH_DELIMITED);
    if (!end) {
        return NULL;
    }
    Py_ssize_t head_size = put_varint(end, (uint64_t)size) - head;
    PyObject *encoded = PyBytes_FromStringAndSize(NULL, head_size + size);
    if (!encoded) {
        return NULL;
    }
    char *out = PyBytes_AS_STRING(encoded);
    memcpy(out, head, (size_t)head_size);
    out += head_size;
    for (Py_ssize_t part = 1; part < count; part++) {
        memcpy(out, PyBytes_AS_STRING(arguments[part]), (size_t)PyBytes_GET_SIZE(arguments[part]));
        out += PyBytes_GET_SIZE(arguments[part]);
    }
    return encoded;
}

static PyObject *number(PyObject *Py_UNUSED(module), PyObject *const *arguments, Py_ssize_t count) {
    if (count != 2) {
        return PyErr_Format(PyExc_TypeError, "number() takes a field number and a value");
    }
    unsigned long long value = PyLong_AsUnsignedLongLong(arguments[1]);
    if (value == (unsigned long long)-1 && PyErr_Occurred()) {
        return NULL;
    }
    char head[LONGEST_HEAD], *end = put_tag(head, arguments[0], VARINT);
    return end ? PyBytes_FromStringAndSize(head, put_varint(end, value) - head) : NULL;
}

typedef struct {
    const uint8_t *at, *end;
} span;

/* This and the next return false at the end of the span, or if it is malformed. */
static bool take_varint(span *rest, uint64_t *value) {
    *value = 0;
    for (int shift = 0; rest->at < rest->end && shift < 64; shift += 7) {
        *value |= (uint64_t)(*rest->at & 0x7F) << shift;
        if (*rest->at++ < 0x80) {
            return true;
        }
    }
    return false;
}

/* Narrows the span to the first such field's contents, and gives its number or its length. */
static bool enter_field(span *rest, uint64_t field_number, uint64_t *value) {
    uint64_t tag;
    while (take_varint(rest, &tag) && take_varint(rest, value)) {
        uint64_t length = (tag & 7) == LENGTH_DELIMITED ? *value : 0;
        if (((tag & 7) != VARINT && (tag & 7) != LENGTH_DELIMITED) ||
            length > (uint64_t)(rest->end - rest->at)) {
            return false;
        }
        if (tag >> 3 == field_number) {
            rest->end = rest->at + length;
            return true;
        }
        rest->at += length;
    }
    return false;
}

static PyObject *peek(PyObject *Py_UNUSED(module), PyObject *const *arguments, Py_ssize_t count) {
    if (count < 2 || !PyBytes_Check(arguments[0])) {
        return PyErr_Format(PyExc_TypeError, "peek() takes bytes and one or more field numbers");
    }
    const uint8_t *start = (uint8_t *)PyBytes_AS_STRING(arguments[0]);
    span rest = {start, start + PyBytes_GET_SIZE(arguments[0])};
    uint64_t value = 0;
    for (Py_ssize_t depth = 1; depth < count; depth++) {
        long field_number = PyLong_AsLong(arguments[depth]);
        if (field_number == -1 && PyErr_Occurred()) {
            return NULL;
        }
        if (!enter_field(&rest, (uint64_t)field_number, &value)) {
            Py_RETURN_NONE;
        }
    }
    return PyLong_FromUnsignedLongLong(value);
}

static PyMethodDef functions[] = {
    {"field", (PyCFunction)(void (*)(void))field, METH_FASTCALL, NULL},
    {"number", (PyCFunction)(void (*)(void))number, METH_FASTCALL, NULL},
    {"peek", (PyCFunction)(void (*)(void))peek, METH_FASTCALL, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "cardroom_proto.wire", .m_methods = functions};

PyMODINIT_FUNC PyInit_wire(void) { return PyModuleDef_Init(&definition); }
