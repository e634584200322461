#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

/* What a POSIX shell reports for a program that SIGPIPE ended. */
enum { CLOSED_PIPE_STATUS = 141 };

/* MinGW's start-up code then expands wildcards, which Windows leaves to each program. */
int _dowildcard = -1;

/* These two give memory to free, or NULL. */
static char *narrowed(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *result = malloc((size_t)size);
    if (result)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, result, size, NULL, NULL);
    return result;
}

static wchar_t *widened(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *result = malloc((size_t)count * sizeof *result);
    if (result)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, result, count);
    return result;
}

int wmain(int count, wchar_t **wide_arguments)
{
    char **arguments = calloc((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++)
        if (!arguments || !(arguments[i] = narrowed(wide_arguments[i]))) {
            write_message("unbpe: out of memory\n");
            return EXIT_FAILURE;
        }
    for (int descriptor = STANDARD_INPUT; descriptor <= STANDARD_ERROR; descriptor++)
        _setmode(descriptor, _O_BINARY);
    return unbpe(count, arguments);
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

int open_input(const char *name)
{
    wchar_t *wide_name = widened(name);
    if (!wide_name)
        return -1;
    int descriptor = _wopen(wide_name, _O_RDONLY | _O_BINARY), cause = errno;
    if (descriptor < 0) {
        DWORD attributes = GetFileAttributesW(wide_name);
        if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
            cause = EISDIR;
    }
    free(wide_name);
    errno = cause;
    return descriptor;
}

void close_input(int descriptor)
{
    _close(descriptor);
}

/* _isatty is also true of NUL. */
bool is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

static bool identify(int descriptor, BY_HANDLE_FILE_INFORMATION *file)
{
    HANDLE handle = handle_of(descriptor);
    return GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, file) &&
           (file->nFileIndexHigh || file->nFileIndexLow);
}

static bool is_same_regular_file(int descriptor, int other)
{
    BY_HANDLE_FILE_INFORMATION a, b;
    return identify(descriptor, &a) && identify(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

bool is_also_output(const char *name)
{
    if (!name)
        return is_same_regular_file(STANDARD_INPUT, STANDARD_OUTPUT);
    /* Opening a named pipe would use up a connection. */
    int descriptor = strncmp(name, "\\\\.\\", 4) ? open_input(name) : -1;
    if (descriptor < 0)
        return false;
    /* The two are equal if standard output was closed, and the first write will say so. */
    bool is_same =
        descriptor != STANDARD_OUTPUT && is_same_regular_file(descriptor, STANDARD_OUTPUT);
    close_input(descriptor);
    return is_same;
}

/* No size is over 64 MiB. */
ptrdiff_t read_some(int descriptor, void *buffer, size_t size)
{
    return _read(descriptor, buffer, (unsigned)size);
}

ptrdiff_t write_some(int descriptor, const void *bytes, size_t size)
{
    DWORD count;
    if (WriteFile(handle_of(descriptor), bytes, (DWORD)size, &count, NULL))
        return (ptrdiff_t)count;
    DWORD cause = GetLastError();
    if (cause == ERROR_NO_DATA || cause == ERROR_BROKEN_PIPE || cause == ERROR_PIPE_NOT_CONNECTED)
        exit(CLOSED_PIPE_STATUS);
    errno = cause == ERROR_DISK_FULL ? ENOSPC : cause == ERROR_INVALID_HANDLE ? EBADF : EIO;
    return -1;
}

void write_message(const char *text)
{
    wchar_t *wide = is_terminal(STANDARD_ERROR) ? widened(text) : NULL;
    DWORD count;
    if (wide)
        WriteConsoleW(handle_of(STANDARD_ERROR), wide, (DWORD)wcslen(wide), &count, NULL);
    else
        _write(STANDARD_ERROR, text, (unsigned)strlen(text));
    free(wide);
}
