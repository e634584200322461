/* Writes the order-0 parts that step_order0.h reads. */
#include "encoder.h"

enum { MAX_ROOT = 254 };

typedef struct {
    Distribution distribution;
    uint32_t counts[256];
    /* By symbol. A state x, from 2**log up, gives (x + bit_bias) >> 16 bits, and leaves a rank. */
    struct {
        uint32_t bit_bias;
        int32_t first_state; /* less the frequency, which is the lowest rank */
    } steps[256];
    uint16_t states[1 << MAX_STATE_LOG];
    uint8_t row[1 << MAX_STATE_LOG];
    uint16_t outputs[]; /* for each symbol of the part: its bits << 4 | how many */
} Order0Encoder;

/* Rounded to the nearest. */
static uint32_t square_root(uint32_t number)
{
    uint32_t root = 0;
    for (uint32_t bit = 128; bit; bit /= 2)
        root += (root + bit) * (root + bit - 1) < number ? bit : 0;
    return root;
}

static void count_symbols(const uint8_t *in, size_t size, uint32_t counts[256])
{
    /* Runs of one symbol would make each count wait for the last. */
    uint32_t some[4][256] = {0};
    for (size_t at = 0; at < size; at++)
        some[at % 4][in[at]]++;
    for (unsigned symbol = 0; symbol < 256; symbol++)
        counts[symbol] = some[0][symbol] + some[1][symbol] + some[2][symbol] + some[3][symbol];
}

static int64_t cost_with(const Order0Encoder *encoder, size_t size)
{
    const Distribution *distribution = &encoder->distribution;
    int64_t log = distribution->state_log, total = 1 << log;
    /* A state takes the decoder time, which is charged as bits. Few states lose in their order. */
    int64_t cost = (STATES_IN_TURN * log + total / 32) * ONE_BIT +
                   (int64_t)size * distribution->count * (ONE_BIT / 20) / total;
    for (unsigned i = 0; i < distribution->count; i++) {
        int64_t count = encoder->counts[distribution->symbols[i]];
        int64_t frequency = distribution->frequencies[i];
        /* log2_cost is too coarse for a symbol that is nearly certain. */
        cost += 8 * frequency > 7 * total
                    ? count * (total - frequency) * (3 * ONE_BIT / 2) / total
                    : count * (log * ONE_BIT - log2_cost((uint32_t)frequency));
    }
    return cost;
}

static void choose_distribution(Order0Encoder *encoder, size_t size)
{
    Distribution *distribution = &encoder->distribution;
    distribution->count = 0;
    for (unsigned symbol = 0; symbol < 256; symbol++) {
        if (!encoder->counts[symbol])
            continue;
        uint32_t scaled = (uint32_t)((uint64_t)encoder->counts[symbol] * 32768 / MAX(size, 32768));
        distribution->symbols[distribution->count] = (uint8_t)symbol;
        distribution->roots[distribution->count++] =
            (uint8_t)MIN(MAX(square_root(scaled), 1), MAX_ROOT);
    }
    int64_t least = INT64_MAX;
    unsigned best = max_state_log(size);
    for (unsigned log = MIN_STATE_LOG; log <= max_state_log(size); log++) {
        distribution->state_log = log;
        int64_t cost = share_out_states(distribution) ? cost_with(encoder, size) : INT64_MAX;
        best = cost < least ? log : best;
        least = MIN(least, cost);
    }
    distribution->state_log = best;
}

static void make_steps(Order0Encoder *encoder)
{
    const Distribution *distribution = &encoder->distribution;
    uint32_t log = distribution->state_log, total = 1u << log, next[256];
    for (uint32_t i = 0, first = 0; i < distribution->count;
         first += distribution->frequencies[i++]) {
        uint32_t symbol = distribution->symbols[i], frequency = distribution->frequencies[i];
        uint32_t most_bits = log - floor_log2(frequency);
        encoder->steps[symbol].bit_bias = (most_bits << 16) - (frequency << most_bits);
        encoder->steps[symbol].first_state = (int32_t)first - (int32_t)frequency;
        memset(encoder->row + first, (int)symbol, frequency);
        next[symbol] = first;
    }
    for (uint32_t state = 0; state < total; state++)
        encoder->states[next[encoder->row[state * state_stride(log) % total]]++] =
            (uint16_t)(total + state);
}

static void put_distribution(const Distribution *distribution, BitWriter *bits)
{
    put_bits(bits, distribution->symbols[distribution->count - 1], 8);
    put_bits(bits, distribution->state_log - MIN_STATE_LOG, STATE_LOG_BITS);
    for (unsigned i = 0, symbol = 0; i < distribution->count; symbol++) {
        uint32_t number = symbol == distribution->symbols[i] ? distribution->roots[i++] + 1u : 1;
        unsigned width = floor_log2(number);
        put_bits(bits, (2 * low_bits(number, width) + 1) << width, 2 * width + 1);
    }
}

ALWAYS_INLINE void code_symbol(Order0Encoder *encoder, const uint8_t *in, size_t at,
                               uint32_t *state)
{
    size_t symbol = in[at];
    uint32_t width = (*state + encoder->steps[symbol].bit_bias) >> 16, rank = *state >> width;
    encoder->outputs[at] = (uint16_t)((*state ^ rank << width) << 4 | width);
    *state = encoder->states[encoder->steps[symbol].first_state + (int32_t)rank];
}

/* The symbols are coded from the last, so that they are read from the first. Each state starts as
 * the first one of its last symbol, so only the first `with_bits` symbols have outputs. */
ALWAYS_INLINE void code_symbols(Order0Encoder *encoder, const uint8_t *in, size_t size,
                                size_t with_bits, uint32_t states[STATES_IN_TURN])
{
    uint32_t log = encoder->distribution.state_log;
    for (size_t at = with_bits; at < size; at++) {
        uint32_t state = 0;
        while (encoder->row[state * state_stride(log) % (1u << log)] != in[at])
            state++;
        states[at % STATES_IN_TURN] = (1u << log) + state;
    }
    size_t at = with_bits;
    for (; at % STATES_IN_TURN; at--)
        code_symbol(encoder, in, at - 1, &states[(at - 1) % STATES_IN_TURN]);
    uint32_t held[STATES_IN_TURN]; /* which can stay in registers */
    memcpy(held, states, sizeof held);
    for (; at; at -= STATES_IN_TURN) {
        UNROLLED
        for (size_t turn = 0; turn < STATES_IN_TURN; turn++)
            code_symbol(encoder, in, at - STATES_IN_TURN + turn, &held[turn]);
    }
    memcpy(states, held, sizeof held);
}

ALWAYS_INLINE void put_outputs(Order0Encoder *encoder, size_t with_bits, BitWriter *bits)
{
    memset(encoder->outputs + with_bits, 0, STATES_IN_TURN * sizeof *encoder->outputs);
    for (size_t at = 0; at < with_bits; at += STATES_IN_TURN) {
        uint64_t joined = 0;
        unsigned width = 0;
        UNROLLED
        for (size_t turn = 0; turn < STATES_IN_TURN; turn++) {
            joined |= (uint64_t)(encoder->outputs[at + turn] >> 4) << width;
            width += encoder->outputs[at + turn] & 15;
        }
        put_bits(bits, joined, width);
    }
}

static Status encode_with(Order0Encoder *encoder, const uint8_t *in, size_t size, Sink *sink)
{
    count_symbols(in, size, encoder->counts);
    choose_distribution(encoder, size);
    REQUIRE(share_out_states(&encoder->distribution), NO_ROOM);
    make_steps(encoder);
    uint32_t log = encoder->distribution.state_log, states[STATES_IN_TURN] = {0};
    size_t with_bits = size - MIN(size, STATES_IN_TURN);
    code_symbols(encoder, in, size, with_bits, states);
    BitWriter bits = {.sink = *sink};
    put_distribution(&encoder->distribution, &bits);
    for (size_t turn = 0; turn < STATES_IN_TURN; turn++)
        put_bits(&bits, low_bits(states[turn], log), log);
    put_outputs(encoder, with_bits, &bits);
    return finish_bits(&bits, sink);
}

Status encode_order0(const uint8_t *in, size_t size, Sink *sink)
{
    Order0Encoder *encoder =
        malloc(sizeof(Order0Encoder) + (size + STATES_IN_TURN) * sizeof(uint16_t));
    REQUIRE(encoder, NO_MEMORY);
    Status status = encode_with(encoder, in, size, sink);
    free(encoder);
    return status;
}
