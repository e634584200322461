/* The encoder of fields. Its stages make passes over flat arrays, and have a file each:
 *
 * 1. Find the fields: stage_cells.h in a table, and stage_find.h in other text.
 * 2. Give them keys, which say what they are: stage_keys.h, by the automaton of automaton.c.
 * 3. Make a column of each key that changes often: stage_deal.h. Strings that seldom repeat are
 *    first *opened*: stages 1 and 2 run again inside them, and their numbers become the fields.
 *    Some keys are split or joined by what they hold: stage_rekey.h.
 * 4. Read the columns, as integers: stage_read.h, in the forms of numbers.c.
 * 5. Plan what each value is predicted from: stage_plan.h, with stage_choose.h.
 * 6. Make the symbols and the rows: stage_symbols.h and stage_rows.h.
 * 7. Code the parts: encode_fields.c and encode_parts.c.
 *
 * The stage_*.h are compiled once for each instruction set, by way of stages.h. */
#ifndef BYTEPAIR_SHAPES_FIELDS_H
#define BYTEPAIR_SHAPES_FIELDS_H

#include "encoder.h"

/* Vectors read this far past either end of a text, so the stages work on a padded copy. */
enum { PADDING = 64 };

/* A field whose key has no column stays in the text, and key 0 never has one. These are not the
 * format's keys, by which guesses are looked up. */
enum { MAX_KEYS = 1 << 15, KEY_MASK = MAX_KEYS - 1, STARTS_ROW = MAX_KEYS };

/* What a longer field has beyond this stays in the text. */
enum { MAX_FIELD_SIZE = UINT16_MAX };

typedef struct {
    uint32_t at;
    uint16_t size, key; /* the key may have STARTS_ROW set */
} Field;

typedef struct {
    Field *items;
    uint32_t count, room; /* fields that find no room stay in the text */
} Fields;

ALWAYS_INLINE Field field_between(uint32_t at, uint32_t end, unsigned key)
{
    return (Field){at, (uint16_t)MIN(end - at, MAX_FIELD_SIZE), (uint16_t)key};
}

/* Strings are fields only in the whole text, and a comma is a decimal point only in a cell. */
typedef enum { WHOLE_TEXT, IN_STRING, IN_CELL } Scope;

/* What a field looks like, which is part of its key. A long id adds its size to HEX_ID, and a date
 * or a time adds the counts of its joints to PATTERNED. */
enum { PLAIN_NUMBER, QUOTED, ELEMENT_TEXT, HEX_ID, PATTERNED = 256 };

/* ---- Numbers ---- */

/* Text that every number of a column has around it, and that stays in the rows. */
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} Affix;

typedef struct {
    Picture picture; /* of size 0 if the column is not one of numbers */
    DigitCounts digits;
    Affix prefix, suffix;
} NumberForm;

/* True only if the decoder would give back exactly this text. It alone knows a number's syntax. */
bool parse_number(const NumberForm *form, const uint8_t *text, size_t size, int64_t *number);

/* The value of a text that is no number in its column's form. No number has it. */
#define UNFIT (UINT64_C(1) << 63)

/* What parse_number says of every text that differs from this one only in its digits. */
typedef struct {
    uint8_t text[32], order[32]; /* `order` is for number_from_digits */
    uint64_t name;               /* its column, its size and the places of its digits */
    uint64_t sign;               /* all ones if it is negative */
    uint32_t nonzero_digits;     /* the places where a 0 would not be written back */
    bool fits;
} DigitPattern;

void learn_pattern(const NumberForm *form, const uint8_t *text, uint32_t size,
                   uint32_t digit_places, DigitPattern *pattern);

/* ---- Columns ---- */

typedef struct {
    unsigned number, key;
    /* Indexes of its fields, and then UINT32_MAX. */
    uint32_t count, *fields;
    /* Stage 4 leaves numbers, UNFIT or hashes. Stage 5 divides the numbers by the step, or makes
     * them all entries of a dictionary. values[-1] is 0. */
    uint64_t *values, step;
    NumberForm form;
    /* A dictionary's entries count from 1, and each has the place of its first use. */
    uint32_t entry_count, *first_uses;
    bool is_varied; /* it has many values, so only a long sample shows its worth as a parent */
} Column;

typedef struct {
    Workspace *workspace;
    const FieldsEffort *effort;
    const uint8_t *in; /* with PADDING on each side */
    uint32_t size, line_count;
    uint8_t line_end, mark;

    Fields fields;
    unsigned key_count;
    bool holds_strings[MAX_KEYS];
    uint8_t column_of_key[MAX_KEYS]; /* its number, or 0 */

    unsigned column_count;
    Column columns[MAX_COLUMNS + 1];
    uint32_t *indexes; /* what the columns' `fields` lie in */

    /* What goes into the body. */
    ColumnHead heads[MAX_COLUMNS + 1];
    uint8_t *symbols; /* of each column in turn */
    uint8_t *raw_start;
    BitWriter raw_bits;
    uint8_t *entries, *rows;
    size_t entries_size, row_count;
} Shaper;

ALWAYS_INLINE Field field_of(const Shaper *shaper, const Column *column, size_t place)
{
    return shaper->fields.items[column->fields[place]];
}

/* Sets the column's form, from a sample of its fields. */
void choose_form(const Shaper *shaper, Column *column);

/* The stages, for one instruction set. All give the same results. */
typedef struct {
    Status (*find_columns)(Shaper *, uint8_t delimiter);
    Status (*code_columns)(Shaper *);
    /* Appends what follows the columns' heads in the text, up to the dictionaries. */
    Status (*make_rows)(Shaper *, Sink *text);
} FieldsKernel;

extern const FieldsKernel portable_fields_kernel, avx2_fields_kernel, neon_fields_kernel;

#endif
