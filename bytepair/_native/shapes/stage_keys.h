/* Stage 2: the fields of a text get their keys, as states of the automaton.
 *
 * A state expects the gap that last followed it. Where that comes again, one comparison finds the
 * next field and its state, and nothing is searched. */

/* The state after a gap that was not expected. It becomes the one that is. */
STEP unsigned follow_edge(Automaton *automaton, const uint8_t *in, unsigned state, uint32_t gap_at,
                          Found found)
{
    uint32_t gap_size = found.at - gap_at;
    uint64_t hash = hash_padded(in + gap_at, gap_size, (uint64_t)state << 16 | found.look);
    Edge *edge = &automaton->edges[hash >> (64 - automaton->slot_bits)];
    if (edge->hash != (uint32_t)hash) {
        edge->hash = (uint32_t)hash;
        edge->next = (uint16_t)walk_gap(automaton, state, in + gap_at, gap_size, found.look);
    }
    State *from = &automaton->states[state];
    *from = (State){gap_at, gap_size, from->uses, (uint16_t)found.look, edge->next};
    return edge->next;
}

/* Appends the fields from `at` to the finder's limit. Their keys are `first_key` plus states. */
KERNEL_INLINE void add_fields(Automaton *automaton, Finder *finder, uint32_t at, unsigned state,
                              unsigned first_key, Fields *fields)
{
    const uint8_t *in = finder->in;
    State *states = automaton->states;
    Field *next = fields->items + fields->count, *end = fields->items + fields->room;
    while (next < end) {
        State expected = states[state];
        Found found = {0};
        unsigned following = expected.next;
        if (expected.gap_size < finder->limit - at &&
            are_same_bytes(in + expected.gap_at, in + at, expected.gap_size))
            found = find_expected_field(finder, at + expected.gap_size, expected.look);
        if (UNLIKELY(!found.end || found.look != expected.look)) {
            if (!(found = find_next_field(finder, at)).end)
                break;
            following = follow_edge(automaton, in, state, at, found);
        }
        state = following & KEY_MASK;
        states[state].uses++;
        *next++ = field_between(found.at, found.end, first_key + following);
        at = found.end + (found.look == QUOTED);
    }
    fields->count = (uint32_t)(next - fields->items);
}

STEP Status find_fields_in_text(Shaper *shaper)
{
    Automaton automaton;
    Status status = start_automaton(&automaton, shaper);
    if (status == OK) {
        Finder finder = {shaper->in, shaper->size, shaper->line_end, WHOLE_TEXT, {0}};
        add_fields(&automaton, &finder, 0, first_state(&automaton, 0), 0, &shaper->fields);
        shaper->key_count = 1;
        status = merge_states(&automaton, 0, shaper);
    }
    free_automaton(&automaton);
    return status;
}

/* Copies the fields, but for each opened string those inside it. `first_states` has, by key, the
 * state in which its strings begin, or 0 if they are not opened. */
KERNEL_INLINE void add_inner_fields(const Shaper *shaper, Automaton *automaton,
                                    const uint16_t *first_states, Scope scope, Fields *fields)
{
    const Field *field = shaper->fields.items, *end = field + shaper->fields.count;
    /* A row's start passes to the first field that is left of it. */
    for (uint16_t starts_row = 0; field < end && fields->count < fields->room; field++) {
        uint32_t first = fields->count;
        unsigned state = first_states[field->key & KEY_MASK];
        starts_row |= field->key & STARTS_ROW;
        if (state) {
            Finder finder = {shaper->in, field->at + field->size, shaper->line_end, scope, {0}};
            add_fields(automaton, &finder, field->at, state, shaper->key_count, fields);
        } else {
            fields->items[fields->count++] = *field;
        }
        if (fields->count > first) {
            fields->items[first].key |= starts_row;
            starts_row = 0;
        }
    }
}

/* Replaces the strings of each key that is to be opened by their numbers. It spoils `is_opened`. */
STEP Status open_strings(Shaper *shaper, uint16_t *is_opened, Scope scope)
{
    Automaton automaton;
    Fields fields = {NEW_ARRAY(Field, shaper->fields.room), 0, shaper->fields.room};
    Status status = start_automaton(&automaton, shaper);
    if (status == OK && fields.items) {
        for (unsigned key = 1; key < shaper->key_count; key++)
            is_opened[key] = is_opened[key] ? (uint16_t)first_state(&automaton, key) : 0;
        add_inner_fields(shaper, &automaton, is_opened, scope, &fields);
    }
    free(shaper->fields.items);
    shaper->fields = fields;
    if (status == OK)
        status = fields.items ? merge_states(&automaton, shaper->key_count, shaper) : NO_MEMORY;
    free_automaton(&automaton);
    return status;
}
