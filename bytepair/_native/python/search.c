/* The methods of bytepair._core.Workspace that search. */
#include "workspace.h"

#include "search/search.h"

/* A converter for "O&". */
static int needle_from(PyObject *tuple, void *needle)
{
    PyObject *text;
    int folds_case, doubts_zero, doubts_non_ascii;
    if (!PyArg_ParseTuple(tuple, "Sppp", &text, &folds_case, &doubts_zero, &doubts_non_ascii))
        return false;
    Status status =
        make_needle(needle, (const uint8_t *)PyBytes_AsString(text), (size_t)PyBytes_Size(text),
                    folds_case, doubts_zero, doubts_non_ascii);
    return status == OK || raise_status(status);
}

PyObject *py_thin(PyObject *self, PyObject *args)
{
    Needle needle;
    PyObject *chunk;
    Py_ssize_t context;
    int keeps_numbers;
    if (!PyArg_ParseTuple(args, "O&Snp", needle_from, &needle, &chunk, &context, &keeps_numbers))
        return NULL;
    const uint8_t *in = (const uint8_t *)PyBytes_AsString(chunk);
    size_t size = (size_t)PyBytes_Size(chunk);
    Workspace *workspace = workspace_of(self);
    uint8_t *out = reserve_scratch(&workspace->scratch, size + 1);
    if (!out)
        return PyErr_NoMemory();
    Sink sink = {out, out + size};
    PyThreadState *state = release_gil_for(size);
    Thinning thinning = thin_lines(workspace->instruction_set, &needle, in, size, (size_t)context,
                                   keeps_numbers, &sink);
    take_gil_back(state);
    return Py_BuildValue(
        "NNN", thinning.is_whole ? Py_NewRef(chunk) : bytes_or_raise(OK, out, sink.next),
        PyBool_FromLong(thinning.needs_before), PyBool_FromLong(thinning.needs_after));
}

PyObject *py_has_hit(PyObject *self, PyObject *args)
{
    Needle needle;
    PyObject *text;
    if (!PyArg_ParseTuple(args, "O&S", needle_from, &needle, &text))
        return NULL;
    return PyBool_FromLong(has_hit(workspace_of(self)->instruction_set, &needle,
                                   (const uint8_t *)PyBytes_AsString(text),
                                   (size_t)PyBytes_Size(text)));
}

PyObject *py_rules_out(PyObject *self, PyObject *args)
{
    Needle needle;
    Py_buffer body;
    Py_ssize_t size;
    int starts_within_line, ends_within_line;
    if (!PyArg_ParseTuple(args, "O&y*npp", needle_from, &needle, &body, &size, &starts_within_line,
                          &ends_within_line))
        return NULL;
    PyThreadState *state = release_gil_for((size_t)size);
    bool is_ruled_out = rules_out(workspace_of(self), &needle, body.buf, (size_t)body.len,
                                  (size_t)size, starts_within_line, ends_within_line);
    take_gil_back(state);
    PyBuffer_Release(&body);
    return PyBool_FromLong(is_ruled_out);
}

PyObject *py_survey(PyObject *self, PyObject *args)
{
    Py_buffer text;
    if (!PyArg_ParseTuple(args, "y*", &text))
        return NULL;
    PyThreadState *state = release_gil_for((size_t)text.len);
    Survey survey = survey_lines(workspace_of(self)->instruction_set, text.buf, (size_t)text.len);
    take_gil_back(state);
    PyBuffer_Release(&text);
    unsigned long long times[] = {survey.dated.earliest, survey.dated.latest,
                                  survey.yearless.earliest, survey.yearless.latest, survey.last};
    return Py_BuildValue("nKKKKK", (Py_ssize_t)survey.line_count, times[0], times[1], times[2],
                         times[3], times[4]);
}

static PyObject *list_of_stretches(const Stretch *stretches, size_t count)
{
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t at = 0; list && at < count; at++) {
        PyObject *item = Py_BuildValue("nnN", (Py_ssize_t)stretches[at].size,
                                       (Py_ssize_t)stretches[at].line_count,
                                       PyBool_FromLong(stretches[at].is_inside));
        if (!item || PyList_SetItem(list, (Py_ssize_t)at, item) < 0)
            Py_CLEAR(list);
    }
    return list;
}

PyObject *py_divide(PyObject *self, PyObject *args)
{
    enum { MAX_STRETCHES = 512 };
    unsigned long long since[WINDOW_SPANS], until[WINDOW_SPANS], time_before;
    Py_buffer text;
    if (!PyArg_ParseTuple(args, "((KK)(KK)(KK))y*K", since, until, since + 1, until + 1, since + 2,
                          until + 2, &text, &time_before))
        return NULL;
    Window window = {{since[0], since[1], since[2]}, {until[0], until[1], until[2]}};
    Time time = time_before;
    Stretch stretches[MAX_STRETCHES];
    PyThreadState *state = release_gil_for((size_t)text.len);
    size_t count = divide_lines(workspace_of(self)->instruction_set, &window, text.buf,
                                (size_t)text.len, &time, stretches, MAX_STRETCHES);
    take_gil_back(state);
    PyBuffer_Release(&text);
    return Py_BuildValue("NK", list_of_stretches(stretches, count), (unsigned long long)time);
}
