#define _GNU_SOURCE /* for F_SETPIPE_SZ */
#define _FILE_OFFSET_BITS 64

#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Lets a whole chunk pass in one system call, where that is allowed. */
static void widen_if_pipe(int descriptor)
{
#if defined(F_SETPIPE_SZ)
    enum { PIPE_SIZE = 1 << 20 };
    int size = fcntl(descriptor, F_GETPIPE_SZ);
    if (size > 0 && size < PIPE_SIZE)
        fcntl(descriptor, F_SETPIPE_SZ, PIPE_SIZE);
#else
    (void)descriptor;
#endif
}

int main(int count, char **arguments)
{
    signal(SIGPIPE, SIG_DFL);
    widen_if_pipe(STANDARD_INPUT);
    widen_if_pipe(STANDARD_OUTPUT);
    return unbpe(count, arguments);
}

int open_input(const char *name)
{
    return open(name, O_RDONLY);
}

void close_input(int descriptor)
{
    close(descriptor);
}

bool is_terminal(int descriptor)
{
    return isatty(descriptor);
}

bool is_also_output(const char *name)
{
    struct stat a, b;
    return !(name ? stat(name, &a) : fstat(STANDARD_INPUT, &a)) && !fstat(STANDARD_OUTPUT, &b) &&
           S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* After a call that failed: whether to make it again. */
static bool becomes_ready(int descriptor, short events)
{
    if (errno == EAGAIN && poll(&(struct pollfd){descriptor, events, 0}, 1, -1) > 0)
        return true;
    return errno == EINTR;
}

ptrdiff_t read_some(int descriptor, void *buffer, size_t size)
{
    ptrdiff_t count;
    do
        count = read(descriptor, buffer, size);
    while (count < 0 && becomes_ready(descriptor, POLLIN));
    return count;
}

ptrdiff_t write_some(int descriptor, const void *bytes, size_t size)
{
    ptrdiff_t count;
    do
        count = write(descriptor, bytes, size);
    while (count < 0 && becomes_ready(descriptor, POLLOUT));
    return count;
}

void write_message(const char *text)
{
    fputs(text, stderr);
}
