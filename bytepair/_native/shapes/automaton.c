#include "automaton.h"

enum {
    /* Later fields after one word share a key, as the members of a list should. */
    MAX_COUNTED_FIELDS = 32,
    /* JSON on one line would otherwise use up every state. */
    MAX_FOLLOWED_FIELDS = 1024,
    /* Words this short are mostly values: days, months and units. */
    SHORT_WORD = 3,
    OBJECT_BITS = 16,
};

Status start_automaton(Automaton *automaton, const Shaper *shaper)
{
    enum { BYTES_PER_STATE = 8, SLOTS_PER_STATE_LOG = 1 };
    unsigned state_bits = floor_log2(MIN(shaper->size / BYTES_PER_STATE, MAX_STATES));
    unsigned slot_bits = state_bits + SLOTS_PER_STATE_LOG;
    *automaton = (Automaton){
        .state_count = 1,
        .state_room = 1u << state_bits,
        .slot_bits = slot_bits,
        .states = NEW_ARRAY(State, 1u << state_bits),
        .contexts = NEW_ARRAY(Context, 1u << state_bits),
        .slots = NEW_ZEROS(uint16_t, 1u << slot_bits),
        .edges = NEW_ZEROS(Edge, 1u << slot_bits),
        .line_end = shaper->line_end,
    };
    REQUIRE(automaton->states && automaton->contexts && automaton->slots && automaton->edges,
            NO_MEMORY);
    automaton->states[0] = (State){.gap_size = UINT32_MAX};
    automaton->contexts[0] = (Context){0};
    return OK;
}

void free_automaton(Automaton *automaton)
{
    free(automaton->states);
    free(automaton->contexts);
    free(automaton->slots);
    free(automaton->edges);
}

/* The key that a field gets where its line is not a common one. */
static uint32_t key_by_word(const Context *context)
{
    uint32_t key = mix(mix(context->word, context->fields_since_word), context->outer_key);
    return mix(mix(key, (uint16_t)context->objects), context->look);
}

/* `fields_on_line` is left out, since `line` has a step for each field. */
static bool is_same_context(const Context *a, const Context *b)
{
    return a->line == b->line && a->line_at_name == b->line_at_name && a->word == b->word &&
           a->outer_key == b->outer_key && a->look == b->look && a->objects == b->objects &&
           a->fields_since_word == b->fields_since_word && a->starts_line == b->starts_line &&
           a->starts_row == b->starts_row;
}

/* It is made if there are fewer than `room` states, and is otherwise 0. */
static unsigned state_of(Automaton *automaton, const Context *context, uint32_t room)
{
    enum { MAX_PROBES = 32 };
    uint64_t name = (uint64_t)context->line << 32 | key_by_word(context);
    uint32_t slot = hash_bits(name + context->objects * SCRAMBLER_64, automaton->slot_bits);
    for (unsigned probe = 0; probe < MAX_PROBES; probe++) {
        uint16_t *state = &automaton->slots[low_bits(slot + probe, automaton->slot_bits)];
        if (!*state && automaton->state_count < room) {
            *state = (uint16_t)automaton->state_count++;
            automaton->contexts[*state] = *context;
            automaton->states[*state] = (State){.gap_size = UINT32_MAX};
        }
        if (!*state || is_same_context(&automaton->contexts[*state], context))
            return *state;
    }
    return 0;
}

static uint32_t start_of_line(unsigned outer_key)
{
    return outer_key + 1;
}

unsigned first_state(Automaton *automaton, unsigned outer_key)
{
    Context context = {.line = start_of_line(outer_key), .outer_key = (uint16_t)outer_key};
    return state_of(automaton, &context, automaton->state_room);
}

static void add_to_line(Context *context, uint32_t value)
{
    context->line = context->line ? mix(context->line, value) | 1 : 0;
}

/* The last two bytes of a gap that are not white space, the latest first. */
typedef uint8_t Recent[2];

static void see_punctuation(Context *context, const Recent recent, uint8_t byte, uint8_t line_end)
{
    bool is_in_list = recent[0] == ',' || recent[0] == '[';
    if (byte == line_end) {
        context->line = start_of_line(context->outer_key);
        context->line_at_name = context->fields_on_line = 0;
        context->starts_line = true;
        /* A record of JSON on many lines is one row. */
        context->starts_row |= !(is_in_list || recent[0] == '{');
        if (!is_in_list)
            context->word = context->fields_since_word = 0;
    } else if (byte == '{') {
        context->objects = context->objects << OBJECT_BITS | (uint16_t)context->word;
        context->starts_row |= recent[0] == ',' && recent[1] == '}';
    } else if (byte == '}') {
        context->word = (uint16_t)context->objects;
        context->objects >>= OBJECT_BITS;
    } else if ((byte == '[' || byte == '(') && is_in_list) {
        context->fields_since_word = 0;
        context->starts_row |= recent[1] == ']' || recent[1] == ')';
    }
    if (byte > ' ')
        add_to_line(context, byte);
}

static const uint8_t *see_word(Context *context, const uint8_t *start, const uint8_t *limit)
{
    const uint8_t *end = start + 1;
    while (end < limit && (is_letter(*end) | (*end == '_')))
        end++;
    uint32_t hash = (uint32_t)hash_padded(start, (size_t)(end - start), 0);
    if (end - start > 1) {
        context->word = hash;
        context->fields_since_word = 0;
    }
    add_to_line(context, end - start > SHORT_WORD ? hash : 0);
    return end;
}

/* The end of the JSON name that opens with this quote, or NULL. */
static const uint8_t *end_of_name(const uint8_t *quote, const uint8_t *limit)
{
    const uint8_t *closing = memchr(quote + 1, '"', (size_t)(limit - quote - 1));
    return closing && is_before_colon(closing + 1) ? closing + 1 : NULL;
}

/* The values between names are forgotten, or each null would give the rest of its line new keys. */
static void see_name(Context *context, uint32_t hash)
{
    context->word = hash;
    context->fields_since_word = 0;
    context->line = context->line_at_name ? context->line_at_name : context->line;
    add_to_line(context, hash);
    context->line_at_name = context->line;
}

unsigned walk_gap(Automaton *automaton, unsigned state, const uint8_t *gap, size_t size,
                  unsigned look)
{
    Context context = automaton->contexts[state];
    context.starts_line = context.starts_row = false;
    Recent recent = {0};
    for (const uint8_t *limit = gap + size - (look == QUOTED), *end; gap < limit; gap = end) {
        if (is_letter(*gap)) {
            end = see_word(&context, gap, limit);
        } else if (*gap == '"' && (end = end_of_name(gap, limit))) {
            see_name(&context, (uint32_t)hash_padded(gap, (size_t)(end - gap), 0));
        } else {
            see_punctuation(&context, recent, *gap, automaton->line_end);
            end = gap + 1;
        }
        if (*gap > ' ') {
            recent[1] = recent[0];
            recent[0] = *gap;
        }
    }
    context.look = (uint16_t)look;
    context.fields_since_word = (uint8_t)MIN(context.fields_since_word + 1, MAX_COUNTED_FIELDS + 1);
    add_to_line(&context, look);
    /* Lines that never repeat may not take the room that keys by word will need. */
    uint32_t room_for_lines = automaton->state_room / 4 * 3;
    bool follows_line = context.line && ++context.fields_on_line <= MAX_FOLLOWED_FIELDS;
    state = follows_line ? state_of(automaton, &context, room_for_lines) : 0;
    if (!state) {
        context.line = context.line_at_name = 0;
        state = state_of(automaton, &context, automaton->state_room);
    }
    return state | context.starts_row * STARTS_ROW;
}

typedef struct {
    uint32_t name, uses;
    uint16_t key;
} Tally;

/* The table is never over half full. Names that crowd one place share a tally. */
static Tally *tally_of(Tally *table, unsigned bits, uint32_t name)
{
    enum { MAX_PROBES = 32 };
    Tally *tally = NULL;
    for (uint32_t probe = 0, slot = hash_bits(name, bits); probe < MAX_PROBES; probe++) {
        tally = &table[low_bits(slot + probe, bits)];
        if (!tally->uses || tally->name == name)
            break;
    }
    tally->name = name;
    return tally;
}

/* How often a line must recur to have keys of its own: each column has a head and a code to pay
 * for. In a chunk of few lines, that is three in ten. */
static uint32_t common_uses(const Shaper *shaper)
{
    enum { LEAST = 16, MOST = 200, FIELDS_PER_USE = 8192 };
    return MIN(LEAST + shaper->line_count * 3 / 10, MOST) + shaper->fields.count / FIELDS_PER_USE;
}

static void choose_keys(const Automaton *automaton, Tally *table, unsigned bits, uint16_t *keys,
                        Shaper *shaper)
{
    for (uint32_t state = 1; state < automaton->state_count; state++) {
        uint32_t uses = automaton->states[state].uses;
        tally_of(table, bits, automaton->contexts[state].line)->uses += uses;
        shaper->line_count += automaton->contexts[state].starts_line * uses;
    }
    uint32_t common = common_uses(shaper);
    for (uint32_t state = 1; state < automaton->state_count; state++) {
        const Context *context = &automaton->contexts[state];
        Tally *tally = tally_of(table, bits, context->line);
        if (!context->line || tally->uses < common) {
            tally = tally_of(table, bits, key_by_word(context));
            tally->uses = MAX(tally->uses, 1);
        }
        if (!tally->key) {
            tally->key = (uint16_t)shaper->key_count++;
            shaper->holds_strings[tally->key] =
                context->look == QUOTED || context->look == ELEMENT_TEXT;
        }
        keys[state] = tally->key;
    }
}

Status merge_states(const Automaton *automaton, unsigned first_key, Shaper *shaper)
{
    unsigned bits = floor_log2(automaton->state_count) + 3; /* two tallies a state, and half free */
    Tally *table = NEW_ZEROS(Tally, 1u << bits);
    uint16_t *keys = NEW_ARRAY(uint16_t, first_key + automaton->state_count);
    Status status = table && keys ? OK : NO_MEMORY;
    if (status == OK) {
        for (unsigned key = 0; key < first_key; key++)
            keys[key] = (uint16_t)key;
        keys[first_key] = 0;
        choose_keys(automaton, table, bits, keys + first_key, shaper);
        Field *field = shaper->fields.items;
        for (const Field *end = field + shaper->fields.count; field < end; field++)
            field->key = (field->key & STARTS_ROW) | keys[field->key & KEY_MASK];
    }
    free(table);
    free(keys);
    return status;
}
