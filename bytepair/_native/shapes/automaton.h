/* The keys of fields in text that is no table.
 *
 * A field's key depends on the text before it, less the other fields. So a *state* holds all that
 * matters of that text, and an *edge* is a state with the *gap* up to the next field. Lines repeat
 * their gaps, so each edge is worked out once and then remembered. */
#ifndef BYTEPAIR_SHAPES_AUTOMATON_H
#define BYTEPAIR_SHAPES_AUTOMATON_H

#include "fields.h"

/* Half of the keys, since the strings that are opened get an automaton of their own. */
enum { MAX_STATES = MAX_KEYS / 2 };

typedef struct {
    /* A hash of the line so far, less fields, spaces and the spelling of short words. It is 0 where
     * the line is too odd to follow. */
    uint32_t line;
    uint32_t line_at_name; /* as it was after the line's last JSON name, or 0 */
    uint32_t word;         /* a hash of the last word */
    uint16_t outer_key;    /* of the string that this text is in, or 0 */
    uint16_t look;         /* of the field that ends here */
    uint64_t objects;      /* the names of the open JSON objects, in 16 bits each */
    uint16_t fields_on_line;
    uint8_t fields_since_word;
    bool starts_line, starts_row;
} Context;

/* The edge that was last taken from a state, and how often the state was reached. */
typedef struct {
    uint32_t gap_at, gap_size, uses;
    uint16_t look, next;
} State;

/* Keys are only advice, so an edge is believed on its hash. */
typedef struct {
    uint32_t hash;
    uint16_t next;
} Edge;

/* State 0 stands for all that found no room. Its fields stay in the text. */
typedef struct {
    uint32_t state_count, state_room;
    unsigned slot_bits;
    State *states;
    Context *contexts;
    uint16_t *slots; /* states, by a hash of their contexts */
    Edge *edges;     /* as many as the slots */
    uint8_t line_end;
} Automaton;

Status start_automaton(Automaton *automaton, const Shaper *shaper);
void free_automaton(Automaton *automaton);

/* The state before any text of the whole chunk, or of a string with that key. */
unsigned first_state(Automaton *automaton, unsigned outer_key);

/* The state after a gap, and a field of that look. It may have STARTS_ROW set. */
unsigned walk_gap(Automaton *automaton, unsigned state, const uint8_t *gap, size_t size,
                  unsigned look);

/* Each field whose key is `first_key` or more has its state there, added to that. This merges the
 * states into keys, which count from `first_key` too. */
Status merge_states(const Automaton *automaton, unsigned first_key, Shaper *shaper);

#endif
