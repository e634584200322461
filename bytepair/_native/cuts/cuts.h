/* Where chunks end. Every choice depends on the bytes given, and on nothing else. */
#ifndef BYTEPAIR_CUTS_H
#define BYTEPAIR_CUTS_H

#include "common/levels.h"

/* A size from `shortest` to `size`, which must not be less. Data that has moved a little keeps
 * its cut, unless the move takes the cut out of that range or brings a better one in. */
size_t cut_by_content(const uint8_t *data, size_t size, size_t shortest);

enum { MAX_CUTS = 256 };

/* In rising order. Any that find no room are left out. */
typedef struct {
    uint32_t count, at[MAX_CUTS];
} Cuts;

/* The input that a writer holds: at most its level's chunk size. */
typedef struct {
    const uint8_t *in;
    size_t size;
    uint64_t offset; /* in the stream */
    bool is_last;    /* nothing can be held back for later */
} Window;

/* The ends of the window's chunks. What follows the last is less than half of it, and is for the
 * next window to begin with. The level is 4 or more. */
Status cut_window(unsigned level, bool may_shape, Window window, Cuts *ends);

/* The places where one sort of content gives way to another that shares little with it. */
Status find_changes(const uint8_t *in, size_t size, Cuts *changes);

#endif
