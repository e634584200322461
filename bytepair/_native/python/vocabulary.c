/* bytepair._core.train and bytepair._core.LoadedVocabulary. */
#include "conversions.h"

/* Most records need no more than this, which saves an allocation a call. */
enum { STACK_BYTES = 4096 };

static bool are_valid(const Samples *samples, size_t text_size)
{
    uint32_t start = 0;
    for (size_t i = 0; i < samples->count; start = samples->ends[i++])
        if (samples->ends[i] <= start)
            return false;
    return start == text_size && text_size <= MAX_TRAINING_SIZE;
}

static PyObject *train_body(const Samples *samples, uint32_t size, Reporter *reporter)
{
    uint8_t *body = NEW_ARRAY(uint8_t, max_body_size(size));
    if (!body)
        return PyErr_NoMemory();
    Sink sink = {body, body + max_body_size(size)};
    reporter->state = PyEval_SaveThread();
    Status status = vocabulary_train(samples, &size, (Progress){report_to_python, reporter}, &sink);
    PyEval_RestoreThread(reporter->state);
    PyObject *bytes = bytes_or_raise(status, body, sink.next);
    free(body);
    return bytes ? Py_BuildValue("NI", bytes, size) : NULL;
}

PyObject *py_train(PyObject *Py_UNUSED(module), PyObject *args)
{
    Py_buffer text, ends;
    uint32_t size;
    Reporter reporter;
    if (!PyArg_ParseTuple(args, "y*y*IO", &text, &ends, &size, &reporter.callback))
        return NULL;
    Samples samples = {text.buf, ends.buf, (size_t)ends.len / sizeof(uint32_t)};
    bool is_valid = size >= 256 && size <= MAX_TOKENS && are_valid(&samples, (size_t)text.len);
    PyObject *result = is_valid ? train_body(&samples, size, &reporter) : raise_status(BAD_COUNT);
    PyBuffer_Release(&text);
    PyBuffer_Release(&ends);
    return result;
}

typedef struct {
    PyObject ob_base;
    Vocabulary *vocabulary;
} LoadedVocabulary;

static const Vocabulary *vocabulary_of(PyObject *self)
{
    return ((LoadedVocabulary *)self)->vocabulary;
}

static PyObject *loaded_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    PyObject *bytes;
    Text body;
    uint32_t size, culprit = 0;
    if (!PyArg_ParseTuple(args, "SI", &bytes, &size) || !text_from(bytes, &body))
        return NULL;
    LoadedVocabulary *self = (LoadedVocabulary *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    Status status = vocabulary_load(body.bytes, body.size, size, &self->vocabulary, &culprit);
    if (status == OK)
        return (PyObject *)self;
    Py_DECREF((PyObject *)self);
    const char *fault = status == BAD_REFERENCE ? "is made of a token that does not come before it"
                        : status == TOO_LONG    ? "is longer than 128 bytes"
                        : status == DUPLICATE   ? "has the same bytes as another"
                                                : NULL;
    return fault ? PyErr_Format(PyExc_ValueError, "token %u %s", culprit, fault)
                 : raise_status(status);
}

static void loaded_dealloc(PyObject *self)
{
    vocabulary_free(((LoadedVocabulary *)self)->vocabulary);
    free_instance(self);
}

static PyObject *loaded_merges(PyObject *self, PyObject *Py_UNUSED(args))
{
    const Vocabulary *vocabulary = vocabulary_of(self);
    PyObject *merges = PyList_New(vocabulary->size - 256);
    for (uint32_t id = 256; merges && id < vocabulary->size; id++) {
        PyObject *pair =
            Py_BuildValue("II", vocabulary->merges[id].left, vocabulary->merges[id].right);
        if (!pair || PyList_SetItem(merges, id - 256, pair) < 0)
            Py_CLEAR(merges);
    }
    return merges;
}

static PyObject *loaded_encode(PyObject *self, PyObject *data)
{
    Text in;
    if (!text_from(data, &in))
        return NULL;
    if (in.size > MAX_CHUNK_SIZE)
        return raise_status(TOO_LONG);
    uint32_t *ids = NEW_ARRAY(uint32_t, in.size);
    size_t count = 0;
    PyThreadState *state = release_gil_for(in.size);
    Status status =
        ids ? apply_merges(&vocabulary_of(self)->merge_table, in.bytes, in.size, ids, &count)
            : NO_MEMORY;
    take_gil_back(state);
    PyObject *list = status == OK ? list_of_ids(ids, count) : raise_status(status);
    free(ids);
    return list;
}

static PyObject *loaded_compress(PyObject *self, PyObject *data)
{
    Text in;
    if (!text_from(data, &in))
        return NULL;
    uint8_t few[STACK_BYTES], *out = in.size < STACK_BYTES ? few : NEW_ARRAY(uint8_t, in.size + 1);
    if (!out)
        return PyErr_NoMemory();
    Sink sink = {out, out + in.size + 1};
    PyThreadState *state = release_gil_for(in.size);
    Status status = record_encode(vocabulary_of(self), in.bytes, in.size, &sink);
    take_gil_back(state);
    PyObject *packed = bytes_or_raise(status, out, sink.next);
    if (out != few)
        free(out);
    return packed;
}

/* None if the record is longer than the limit. */
static PyObject *decompress_long(const Vocabulary *vocabulary, Text in, size_t limit)
{
    size_t size = 0;
    Results results = {.ends = &size};
    PyThreadState *state = release_gil_for(in.size);
    Status status = records_decode(vocabulary, &in, 1, limit, &results);
    take_gil_back(state);
    PyObject *record = status == TOO_LONG ? Py_NewRef(Py_None)
                       : status == OK     ? bytes_or_raise(OK, results.bytes, results.bytes + size)
                                          : raise_status(status);
    free(results.bytes);
    return record;
}

static PyObject *loaded_decompress(PyObject *self, PyObject *const *args, Py_ssize_t count)
{
    Text in;
    Py_ssize_t limit;
    if (count != 2)
        return PyErr_Format(PyExc_TypeError, "expected a record and a limit");
    if (!text_from(args[0], &in))
        return NULL;
    if ((limit = PyLong_AsSsize_t(args[1])) < 0)
        return PyErr_Occurred() ? NULL : raise_status(BAD_COUNT);
    uint8_t few[STACK_BYTES];
    Sink sink = {few, few + MIN((size_t)limit, STACK_BYTES)};
    Status status = record_decode(vocabulary_of(self), in.bytes, in.size, &sink);
    return status == TOO_LONG ? decompress_long(vocabulary_of(self), in, (size_t)limit)
                              : bytes_or_raise(status, few, sink.next);
}

/* A negative limit asks for compression. */
static PyObject *code_many(PyObject *self, PyObject *tuple, Py_ssize_t limit)
{
    Texts records;
    if (!texts_from(tuple, &records))
        return NULL;
    const Vocabulary *vocabulary = vocabulary_of(self);
    Results results = {.ends = NEW_ARRAY(size_t, records.count)};
    Status status = NO_MEMORY;
    PyThreadState *state = release_gil_for(records.total_size);
    if (results.ends && limit < 0)
        status = records_encode(vocabulary, records.items, records.count, &results);
    else if (results.ends)
        status = records_decode(vocabulary, records.items, records.count, (size_t)limit, &results);
    take_gil_back(state);
    PyObject *list = status == NO_MEMORY
                         ? PyErr_NoMemory()
                         : list_of_slices(results.bytes, 1, results.ends, results.count);
    free(results.bytes);
    free(results.ends);
    free(records.items);
    return list;
}

static PyObject *loaded_compress_many(PyObject *self, PyObject *tuple)
{
    return code_many(self, tuple, -1);
}

static PyObject *loaded_decompress_many(PyObject *self, PyObject *args)
{
    PyObject *tuple;
    Py_ssize_t limit;
    if (!PyArg_ParseTuple(args, "On", &tuple, &limit))
        return NULL;
    return limit < 0 ? raise_status(BAD_COUNT) : code_many(self, tuple, limit);
}

static PyMethodDef methods[] = {
    {"merges", loaded_merges, METH_NOARGS, NULL},
    {"encode", loaded_encode, METH_O, NULL},
    {"compress", loaded_compress, METH_O, NULL},
    {"decompress", (PyCFunction)(void (*)(void))loaded_decompress, METH_FASTCALL, NULL},
    {"compress_many", loaded_compress_many, METH_O, NULL},
    {"decompress_many", loaded_decompress_many, METH_VARARGS, NULL},
    {0},
};

PyType_Spec loaded_vocabulary_spec = {
    .name = "bytepair._core.LoadedVocabulary",
    .basicsize = sizeof(LoadedVocabulary),
    .flags = Py_TPFLAGS_DEFAULT,
    .slots = (PyType_Slot[]){{Py_tp_new, loaded_new},
                             {Py_tp_dealloc, loaded_dealloc},
                             {Py_tp_methods, methods},
                             {0}},
};
