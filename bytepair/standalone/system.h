/* What unbpe asks of the operating system. posix.c or windows.c gives it, and starts the program.
 * Names and messages are UTF-8 on Windows. A call that fails sets errno. */
#ifndef BYTEPAIR_SYSTEM_H
#define BYTEPAIR_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* The program itself, in unbpe.c. */
int unbpe(int count, char **arguments);

/* A descriptor, or -1. */
int open_input(const char *name);
void close_input(int descriptor);

bool is_terminal(int descriptor);
/* Whether standard output is the regular file of this name, or with no name that of standard input.
 * It does not wait for a pipe's writer. */
bool is_also_output(const char *name);

/* Both wait for a descriptor that is not ready, and give -1 for a failure. A pipe with no reader
 * ends the program in silence. */
ptrdiff_t read_some(int descriptor, void *buffer, size_t size);
ptrdiff_t write_some(int descriptor, const void *bytes, size_t size);

void write_message(const char *text);

#endif
