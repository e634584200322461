/* bytepair._core.cut_by_content and cut_window. */
#include "binding.h"

#include "cuts/cuts.h"

PyObject *py_cut_by_content(PyObject *Py_UNUSED(module), PyObject *args)
{
    Py_buffer data;
    Py_ssize_t shortest;
    if (!PyArg_ParseTuple(args, "y*n", &data, &shortest))
        return NULL;
    size_t cut = 0;
    if (0 < shortest && shortest <= data.len) {
        PyThreadState *state = release_gil_for((size_t)data.len);
        cut = cut_by_content(data.buf, (size_t)data.len, (size_t)shortest);
        take_gil_back(state);
    }
    PyBuffer_Release(&data);
    return cut ? PyLong_FromSize_t(cut) : raise_status(BAD_COUNT);
}

PyObject *py_cut_window(PyObject *Py_UNUSED(module), PyObject *args)
{
    Py_buffer data;
    unsigned level;
    int may_shape, is_last;
    unsigned long long offset;
    if (!PyArg_ParseTuple(args, "y*IpKp", &data, &level, &may_shape, &offset, &is_last))
        return NULL;
    Window window = {data.buf, (size_t)data.len, offset, is_last};
    Cuts ends;
    Status status = BAD_COUNT;
    if (LAST_CLASSIC_LEVEL < level && level <= LAST_LEVEL && window.size <= MAX_CHUNK_SIZE) {
        PyThreadState *state = release_gil_for(window.size);
        status = cut_window(level, may_shape, window, &ends);
        take_gil_back(state);
    }
    PyBuffer_Release(&data);
    if (status != OK)
        return raise_status(status);
    PyObject *list = PyList_New(ends.count);
    for (uint32_t i = 0; list && i < ends.count; i++) {
        PyObject *end = PyLong_FromSize_t(ends.at[i]);
        if (!end || PyList_SetItem(list, i, end) < 0)
            Py_CLEAR(list);
    }
    return list;
}
