/* bytepair._core.Workspace, whose methods are in workspace.c and search.c. */
#ifndef BYTEPAIR_WORKSPACE_H
#define BYTEPAIR_WORKSPACE_H

#include "binding.h"

#include "common/codec.h"

typedef struct {
    PyObject ob_base;
    Workspace workspace;
} WorkspaceObject;

static inline Workspace *workspace_of(PyObject *self)
{
    return &((WorkspaceObject *)self)->workspace;
}

PyObject *py_thin(PyObject *self, PyObject *args);
PyObject *py_has_hit(PyObject *self, PyObject *args);
PyObject *py_rules_out(PyObject *self, PyObject *args);
PyObject *py_survey(PyObject *self, PyObject *args);
PyObject *py_divide(PyObject *self, PyObject *args);

#endif
