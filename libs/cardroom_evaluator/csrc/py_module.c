#include "py_arguments.h"

static int add_functions(PyObject *module) {
    PyMethodDef *groups[] = {poker_methods, batch_methods, game_methods};
    for (size_t index = 0; index < sizeof groups / sizeof *groups; index++) {
        if (PyModule_AddFunctions(module, groups[index]) < 0) {
            return -1;
        }
    }
    return 0;
}

static PyModuleDef_Slot slots[] = {{Py_mod_exec, add_functions}, {0}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "cardroom_evaluator._native",
    .m_doc = "The C side of cardroom_evaluator.",
    .m_slots = slots,
    .m_free = release_key_ints,
};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
