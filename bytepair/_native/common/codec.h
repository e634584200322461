/* What every codec of whole chunks offers, and what it is given to work with. */
#ifndef BYTEPAIR_CODEC_H
#define BYTEPAIR_CODEC_H

#include "levels.h"
#include "processor.h"

/* Kept from frame to frame, since fresh pages cost as much as decoding into them. */
typedef struct {
    void *memory;
    size_t size;
    size_t lent_size; /* what the last caller asked for; under ASan all the rest is poisoned */
} Scratch;

/* The caller's, and for one thread at a time. It starts as {instruction_set}. */
typedef struct {
    InstructionSet instruction_set;
    /* A shaped frame holds wide bodies, so it has its own: for its text, and for the rest. */
    Scratch scratch, shaped_text, shaped_rest;
    /* Shaped bodies that were thrown away for not decoding to their chunks. It should stay 0. */
    size_t false_shapes;
} Workspace;

/* Memory aligned to a cache line, with no known content, or NULL. It lasts until the next call. */
void *reserve_scratch(Scratch *scratch, size_t size);
void free_scratch(Workspace *workspace);

/* Gives NO_ROOM if the body does not fit. It may scribble on the rest of the sink. */
typedef Status Encoder(Workspace *, unsigned level, const uint8_t *in, size_t size, Sink *);

/* Succeeds only if the body fills the sink exactly. After a failure the sink holds junk. */
typedef Status Decoder(Workspace *, const uint8_t *in, size_t size, Sink *);

#endif
