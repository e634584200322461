/* bytepair._core.LoadedTokenizer and bytepair._core.implied_merges. */
#include "conversions.h"

enum { MAX_IDLE_CACHES = 256 };

typedef struct {
    PyObject ob_base;
    Tokenizer *tokenizer;
    PyObject *normalize; /* a function from segments to their NFC, or None */
    /* Each call borrows a cache. They are taken and given back under the GIL, so no lock is needed,
     * and a fork loses only those that are in use. */
    WordCache *idle_caches[MAX_IDLE_CACHES];
    size_t idle_count;
} LoadedTokenizer;

static bool read_markers(PyObject *tuple, Marker *markers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        PyObject *text;
        if (!PyArg_Parse(PyTuple_GetItem(tuple, (Py_ssize_t)i), "(SII)", &text, &markers[i].id,
                         &markers[i].options) ||
            !text_from(text, &markers[i].text))
            return false;
    }
    return true;
}

static PyObject *load_model(PyTypeObject *type, const TokenizerModel *model, PyObject *normalize,
                            size_t text_size)
{
    LoadedTokenizer *self = (LoadedTokenizer *)PyType_GenericAlloc(type, 0);
    if (!self)
        return NULL;
    self->normalize = Py_NewRef(normalize);
    PyThreadState *state = release_gil_for(text_size);
    Status status = tokenizer_new(model, &self->tokenizer);
    take_gil_back(state);
    if (status == OK)
        return (PyObject *)self;
    Py_DECREF((PyObject *)self);
    return raise_status(status);
}

static PyObject *loaded_new(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    PyObject *token_tuple, *merge_bytes, *marker_tuple, *normalize;
    int first, second, adds_space, whole_words;
    Text merges;
    Texts tokens;
    if (!PyArg_ParseTuple(args, "OSO!(ii)ppO", &token_tuple, &merge_bytes, &PyTuple_Type,
                          &marker_tuple, &first, &second, &adds_space, &whole_words, &normalize) ||
        !text_from(merge_bytes, &merges) || !texts_from(token_tuple, &tokens))
        return NULL;
    size_t marker_count = (size_t)PyTuple_Size(marker_tuple);
    Marker *markers = NEW_ARRAY(Marker, marker_count);
    PyObject *self = NULL;
    if (!markers) {
        PyErr_NoMemory();
    } else if (read_markers(marker_tuple, markers, marker_count)) {
        TokenizerModel model = {
            .tokens = tokens.items,
            .token_count = tokens.count,
            .merges = (const RankedMerge *)merges.bytes,
            .merge_count = merges.size / sizeof(RankedMerge),
            .markers = markers,
            .marker_count = marker_count,
            .split = {(Rule)first, (Rule)second},
            .normalizes = normalize != Py_None,
            .adds_space = adds_space,
            .whole_words = whole_words,
        };
        self = load_model(type, &model, normalize, tokens.total_size);
    }
    free(markers);
    free(tokens.items);
    return self;
}

static void loaded_dealloc(PyObject *object)
{
    LoadedTokenizer *self = (LoadedTokenizer *)object;
    while (self->idle_count)
        word_cache_free(self->idle_caches[--self->idle_count]);
    tokenizer_free(self->tokenizer);
    Py_DECREF(self->normalize);
    free_instance(object);
}

const Tokenizer *tokenizer_from(PyObject *object)
{
    if (PyType_GetSlot(Py_TYPE(object), Py_tp_dealloc) == (void *)loaded_dealloc)
        return ((LoadedTokenizer *)object)->tokenizer;
    PyErr_SetString(PyExc_TypeError, "expected a LoadedTokenizer");
    return NULL;
}

/* The context of a Normalizer that calls Python. */
typedef struct {
    PyObject *function, *last_result;
    PyThreadState *state; /* NULL if the GIL is held */
} PythonNormalizer;

static Status normalize_in_python(void *context, Text segments, Text *normal)
{
    PythonNormalizer *python = context;
    take_gil_back(python->state);
    Py_CLEAR(python->last_result);
    PyObject *given =
        PyBytes_FromStringAndSize((const char *)segments.bytes, (Py_ssize_t)segments.size);
    if (given)
        python->last_result = PyObject_CallFunctionObjArgs(python->function, given, NULL);
    Py_XDECREF(given);
    bool is_done = python->last_result && text_from(python->last_result, normal);
    if (python->state)
        python->state = PyEval_SaveThread();
    return is_done ? OK : INTERRUPTED;
}

/* Stops at the first text that fails. `ends` gets the list's count after each of the `done`. */
static Status encode_texts(PyObject *object, Texts texts, unsigned options, IdList *list,
                           size_t *ends, size_t *done)
{
    LoadedTokenizer *self = (LoadedTokenizer *)object;
    WordCache *cache =
        self->idle_count ? self->idle_caches[--self->idle_count] : word_cache_new(self->tokenizer);
    if (!cache)
        return NO_MEMORY;
    Status status = OK;
    PythonNormalizer python = {self->normalize, NULL, release_gil_for(texts.total_size)};
    Normalizer normalizer = {normalize_in_python, &python};
    for (*done = 0; *done < texts.count; ends[(*done)++] = list->count)
        if ((status = tokenizer_encode(self->tokenizer, cache, &normalizer, texts.items[*done],
                                       options, list)))
            break;
    take_gil_back(python.state);
    Py_XDECREF(python.last_result);
    if (self->idle_count < MAX_IDLE_CACHES)
        self->idle_caches[self->idle_count++] = cache;
    else
        word_cache_free(cache);
    return status;
}

static PyObject *encode_one(PyObject *self, PyObject *args, unsigned more_options)
{
    PyObject *bytes, *result = NULL;
    unsigned options;
    Text text;
    if (!PyArg_ParseTuple(args, "SI", &bytes, &options) || !text_from(bytes, &text))
        return NULL;
    IdList list = {0};
    size_t end, done;
    options |= more_options;
    Status status = encode_texts(self, (Texts){&text, 1, text.size}, options, &list, &end, &done);
    if (status == OK)
        result = options & COUNT_ONLY ? PyLong_FromSize_t(list.dropped)
                                      : list_of_ids(list.ids, list.count);
    else if (status == BAD_REFERENCE)
        PyErr_Format(PyExc_ValueError, "the tokenizer has no token for the byte 0x%02x",
                     list.missing_byte);
    else if (status == TOO_LONG)
        PyErr_SetString(PyExc_ValueError, "a word is longer than the limit, 64 MiB");
    else if (status == BAD_COUNT)
        PyErr_SetString(PyExc_ValueError,
                        "a run of combining characters is longer than the limit, 1 MiB");
    else
        raise_status(status);
    free(list.ids);
    return result;
}

static PyObject *loaded_encode(PyObject *self, PyObject *args)
{
    return encode_one(self, args, 0);
}

static PyObject *loaded_count(PyObject *self, PyObject *args)
{
    return encode_one(self, args, COUNT_ONLY);
}

static PyObject *loaded_encode_many(PyObject *self, PyObject *args)
{
    PyObject *tuple;
    unsigned options;
    Texts texts;
    if (!PyArg_ParseTuple(args, "OI", &tuple, &options) || !texts_from(tuple, &texts))
        return NULL;
    IdList list = {0};
    size_t *ends = NEW_ARRAY(size_t, texts.count), done = 0;
    Status status = ends ? encode_texts(self, texts, options, &list, ends, &done) : NO_MEMORY;
    PyObject *result = status == NO_MEMORY || status == INTERRUPTED
                           ? raise_status(status)
                           : list_of_slices(list.ids, sizeof *list.ids, ends, done);
    free(list.ids);
    free(ends);
    free(texts.items);
    return result;
}

static PyObject *loaded_last_cut(PyObject *self, PyObject *args)
{
    Py_buffer text;
    Py_ssize_t searched;
    if (!PyArg_ParseTuple(args, "y*n", &text, &searched))
        return NULL;
    size_t cut = last_cut(((LoadedTokenizer *)self)->tokenizer, (Text){text.buf, (size_t)text.len},
                          (size_t)searched);
    PyBuffer_Release(&text);
    return PyLong_FromSize_t(cut);
}

static PyMethodDef methods[] = {
    {"encode", loaded_encode, METH_VARARGS, NULL},
    {"count", loaded_count, METH_VARARGS, NULL},
    {"encode_many", loaded_encode_many, METH_VARARGS, NULL},
    {"last_cut", loaded_last_cut, METH_VARARGS, NULL},
    {0},
};

PyType_Spec loaded_tokenizer_spec = {
    .name = "bytepair._core.LoadedTokenizer",
    .basicsize = sizeof(LoadedTokenizer),
    .flags = Py_TPFLAGS_DEFAULT,
    .slots = (PyType_Slot[]){{Py_tp_new, loaded_new},
                             {Py_tp_dealloc, loaded_dealloc},
                             {Py_tp_methods, methods},
                             {0}},
};

PyObject *py_implied_merges(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    Texts tokens;
    if (!texts_from(tuple, &tokens))
        return NULL;
    RankedMerge *merges = NEW_ARRAY(RankedMerge, tokens.count);
    size_t count = 0;
    PyThreadState *state = release_gil_for(tokens.total_size);
    Status status = merges ? implied_merges(tokens.items, tokens.count, merges, &count) : NO_MEMORY;
    take_gil_back(state);
    PyObject *result = status == OK ? bytes_of_merges(merges, count) : raise_status(status);
    free(merges);
    free(tokens.items);
    return result;
}
