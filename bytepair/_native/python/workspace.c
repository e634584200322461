/* bytepair._core.Workspace: the codecs of whole chunks. */
#include "workspace.h"

#include "classic/classic.h"
#include "codec_table.h"

static PyObject *workspace_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    unsigned kernel = 0;
    if (!PyArg_ParseTuple(args, "|I", &kernel))
        return NULL;
    InstructionSet set = instruction_set_at(kernel);
    if (set == INSTRUCTION_SETS)
        return PyErr_Format(PyExc_ValueError, "there is no kernel %u", kernel);
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self)
        *workspace_of(self) = (Workspace){.instruction_set = set};
    return self;
}

static void workspace_dealloc(PyObject *self)
{
    free_scratch(workspace_of(self));
    free_instance(self);
}

/* The body as bytes, or None. Without a `kind` to set, it is in the 1994 format. */
static PyObject *encode_with(PyObject *self, PyObject *args, unsigned *kind)
{
    Py_buffer in;
    unsigned level, last_level = kind ? LAST_LEVEL : LAST_CLASSIC_LEVEL;
    Py_ssize_t room;
    int may_shape = false;
    if (!PyArg_ParseTuple(args, "y*In|p", &in, &level, &room, &may_shape))
        return NULL;
    size_t size = (size_t)in.len;
    Status status = BAD_COUNT;
    uint8_t *out = NULL;
    Sink sink = {0};
    if (FIRST_LEVEL <= level && level <= last_level && size <= MAX_CHUNK_SIZE && room >= 0) {
        status = NO_MEMORY;
        if ((out = NEW_ARRAY(uint8_t, room))) {
            sink = (Sink){out, out + room};
            PyThreadState *state = release_gil_for(size);
            status =
                kind ? encode_chunk(workspace_of(self), level, may_shape, in.buf, size, &sink, kind)
                     : gage_encode(workspace_of(self), level, in.buf, size, &sink);
            take_gil_back(state);
        }
    }
    PyObject *body =
        status == NO_ROOM ? Py_NewRef(Py_None) : bytes_or_raise(status, out, sink.next);
    free(out);
    PyBuffer_Release(&in);
    return body;
}

/* It releases both buffers, and a NULL decoder means a wrong kind. */
static PyObject *decode_with(PyObject *self, Decoder *decoder, Py_buffer *in, Py_buffer *out)
{
    Status status = BAD_COUNT;
    if (decoder && (size_t)out->len <= MAX_CHUNK_SIZE) {
        Sink sink = {out->buf, (uint8_t *)out->buf + out->len};
        PyThreadState *state = release_gil_for((size_t)out->len);
        status = decoder(workspace_of(self), in->buf, (size_t)in->len, &sink);
        take_gil_back(state);
    }
    PyBuffer_Release(in);
    PyBuffer_Release(out);
    return status == OK ? Py_NewRef(Py_None) : raise_status(status);
}

static PyObject *py_encode(PyObject *self, PyObject *args)
{
    unsigned kind = 0;
    PyObject *body = encode_with(self, args, &kind);
    return body && body != Py_None ? Py_BuildValue("IN", kind, body) : body;
}

static PyObject *py_decode(PyObject *self, PyObject *args)
{
    unsigned kind;
    Py_buffer in, out;
    if (!PyArg_ParseTuple(args, "Iy*w*", &kind, &in, &out))
        return NULL;
    const Codec *codec = codec_of_kind(kind);
    return decode_with(self, codec ? codec->decode : NULL, &in, &out);
}

static PyObject *py_gage_encode(PyObject *self, PyObject *args)
{
    return encode_with(self, args, NULL);
}

static PyObject *py_gage_decode(PyObject *self, PyObject *args)
{
    Py_buffer in, out;
    if (!PyArg_ParseTuple(args, "y*w*", &in, &out))
        return NULL;
    return decode_with(self, gage_decode, &in, &out);
}

static PyObject *py_gage_measure(PyObject *self, PyObject *args)
{
    Py_buffer in;
    if (!PyArg_ParseTuple(args, "y*", &in))
        return NULL;
    size_t block_size;
    uint64_t original_size;
    Status status =
        gage_measure(workspace_of(self), in.buf, (size_t)in.len, &block_size, &original_size);
    PyBuffer_Release(&in);
    if (status != OK)
        return status == CUT_SHORT ? Py_NewRef(Py_None) : raise_status(status);
    return Py_BuildValue("nK", (Py_ssize_t)block_size, (unsigned long long)original_size);
}

static PyObject *py_false_shapes(PyObject *self, PyObject *Py_UNUSED(args))
{
    return PyLong_FromSize_t(workspace_of(self)->false_shapes);
}

static PyMethodDef methods[] = {
    {"false_shapes", py_false_shapes, METH_NOARGS, NULL},
    {"encode", py_encode, METH_VARARGS, NULL},
    {"decode", py_decode, METH_VARARGS, NULL},
    {"gage_encode", py_gage_encode, METH_VARARGS, NULL},
    {"gage_decode", py_gage_decode, METH_VARARGS, NULL},
    {"gage_measure", py_gage_measure, METH_VARARGS, NULL},
    {"thin", py_thin, METH_VARARGS, NULL},
    {"has_hit", py_has_hit, METH_VARARGS, NULL},
    {"rules_out", py_rules_out, METH_VARARGS, NULL},
    {"survey", py_survey, METH_VARARGS, NULL},
    {"divide", py_divide, METH_VARARGS, NULL},
    {0},
};

PyType_Spec workspace_spec = {
    .name = "bytepair._core.Workspace",
    .basicsize = sizeof(WorkspaceObject),
    .flags = Py_TPFLAGS_DEFAULT,
    .slots = (PyType_Slot[]){{Py_tp_new, workspace_new},
                             {Py_tp_dealloc, workspace_dealloc},
                             {Py_tp_methods, methods},
                             {0}},
};
