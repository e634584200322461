/* The extension module bytepair._core. bytepair/_core.pyi documents it. */
#include "binding.h"

#include "codec_table.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

PyObject *raise_status(Status status)
{
    if (status == INTERRUPTED) /* by an exception, which stands */
        return NULL;
    if (status == NO_MEMORY)
        return PyErr_NoMemory();
    PyErr_SetString(PyExc_ValueError, cause_of(status));
    return NULL;
}

static PyObject *append_to(PyObject *list, PyObject *item)
{
    if (!item || PyList_Append(list, item) < 0)
        Py_CLEAR(list);
    Py_XDECREF(item);
    return list;
}

static PyObject *py_codecs(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    PyObject *rows = PyList_New(0);
    for (const Codec *codec = codecs; rows && codec->kind; codec++)
        rows = append_to(rows, Py_BuildValue("Is", codec->kind, codec->name));
    return rows;
}

static PyObject *py_levels(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    PyObject *rows = PyList_New(0);
    for (unsigned level = FIRST_LEVEL; rows && level <= LAST_LEVEL; level++)
        rows = append_to(rows, Py_BuildValue("InIN", level, (Py_ssize_t)levels[level].chunk_size,
                                             levels[level].memory_factor,
                                             PyBool_FromLong(level <= LAST_CLASSIC_LEVEL)));
    return rows;
}

static PyObject *py_kernel_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    PyObject *names = PyList_New(0);
    for (unsigned i = 0; names && instruction_set_at(i) != INSTRUCTION_SETS; i++)
        names = append_to(names, PyUnicode_FromString(name_of_set(instruction_set_at(i))));
    return names;
}

static PyObject *py_keep_freed_memory(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
    return Py_NewRef(Py_None);
}

static int add_types(PyObject *module)
{
    PyType_Spec *specs[] = {&draft_spec,
                            &loaded_vocabulary_spec,
                            &lock_spec,
                            &workspace_spec,
                            &loaded_tokenizer_spec,
                            &word_counts_spec,
                            NULL};
    int result = 0;
    for (PyType_Spec **spec = specs; *spec && result == 0; spec++) {
        PyObject *type = PyType_FromSpec(*spec);
        result = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;
        Py_XDECREF(type);
    }
    return result;
}

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "bytepair._core",
    .m_methods =
        (PyMethodDef[]){
            {"cut_by_content", py_cut_by_content, METH_VARARGS, NULL},
            {"cut_window", py_cut_window, METH_VARARGS, NULL},
            {"codecs", py_codecs, METH_NOARGS, NULL},
            {"levels", py_levels, METH_NOARGS, NULL},
            {"train", py_train, METH_VARARGS, NULL},
            {"implied_merges", py_implied_merges, METH_O, NULL},
            {"measure_items", py_measure_items, METH_O, NULL},
            {"keep_freed_memory", py_keep_freed_memory, METH_NOARGS, NULL},
            {"kernel_names", py_kernel_names, METH_NOARGS, NULL},
            {0},
        },
    .m_slots = (PyModuleDef_Slot[]){{Py_mod_exec, add_types}, {0}},
};

PyMODINIT_FUNC PyInit__core(void)
{
    return PyModuleDef_Init(&definition);
}
