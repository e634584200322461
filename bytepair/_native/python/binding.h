/* What the files that face Python share. No other native file includes Python.h. */
#ifndef BYTEPAIR_BINDING_H
#define BYTEPAIR_BINDING_H

/* Use no "#" format: built against Python 3.13's headers, it fails on 3.11 and 3.12. */
#include <Python.h>

#include "common/base.h"

/* Letting go of the GIL costs more than it gives for tiny inputs. */
static inline PyThreadState *release_gil_for(size_t size)
{
    return size >= 4096 ? PyEval_SaveThread() : NULL;
}

static inline void take_gil_back(PyThreadState *state)
{
    if (state)
        PyEval_RestoreThread(state);
}

static inline void free_instance(PyObject *self)
{
    PyObject *type = (PyObject *)Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

/* Raises MemoryError or ValueError, and returns NULL. */
PyObject *raise_status(Status status);

/* What was written from `start` up to `end`, unless the status is a failure, which it raises. */
static inline PyObject *bytes_or_raise(Status status, const void *start, const void *end)
{
    if (status != OK)
        return raise_status(status);
    return PyBytes_FromStringAndSize(start, (const char *)end - (const char *)start);
}

PyObject *py_cut_by_content(PyObject *module, PyObject *args);
PyObject *py_cut_window(PyObject *module, PyObject *args);

extern PyType_Spec draft_spec, loaded_vocabulary_spec, lock_spec, workspace_spec;
PyObject *py_train(PyObject *module, PyObject *args);

extern PyType_Spec loaded_tokenizer_spec, word_counts_spec;
PyObject *py_measure_items(PyObject *module, PyObject *tuple);
PyObject *py_implied_merges(PyObject *module, PyObject *tuple);

#endif
