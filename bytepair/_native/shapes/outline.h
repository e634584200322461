/* What a frame of fields says of its chunk before any field is decoded. The terms are those of
 * "Fields" in docs/format.md. */
#ifndef BYTEPAIR_SHAPES_OUTLINE_H
#define BYTEPAIR_SHAPES_OUTLINE_H

#include "common/codec.h"
#include "common/varint.h"

enum { OUTLINE_COLUMNS = 256 }; /* they count from 1 */

/* How the size of a column's numbers is bounded, from the cheapest way to the closest. */
typedef enum { BY_FORMAT, BY_ALPHABET, BY_SYMBOLS } Effort;

typedef struct {
    uint32_t first_entry, entry_count; /* among the marks; a column of numbers has none */
    const uint8_t *picture;
    uint8_t picture_size, trim;
    Source symbols; /* from the start of their part */
    Effort effort;  /* the most that has been spent on `bound` */
    uint64_t bound; /* no value is further from 0 */
} OutlineColumn;

/* It points into the body and the workspace, and lasts until that is used for anything else. */
typedef struct {
    Workspace *workspace;
    void *decoder;
    const uint8_t *text, *lead;
    uint8_t mark;
    uint32_t text_size, piece_count, template_count, column_count;
    /* Where in the text each piece starts, then each entry, and then where it ends. */
    const uint32_t *marks;
    const uint8_t *piece_columns;
    const uint32_t *template_starts; /* each one's first piece, and then the first fresh one */
    OutlineColumn columns[OUTLINE_COLUMNS];
} Outline;

/* It fails for binary data. A body that has an outline may still be invalid. */
Status read_outline(Workspace *workspace, const uint8_t *body, size_t body_size, size_t chunk_size,
                    Outline *outline);

/* No number of this column has more digits before those of its picture. */
unsigned extra_digits(Outline *outline, unsigned number, Effort effort);

#endif
