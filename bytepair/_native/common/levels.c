/* The one table of levels. Python reads its chunk sizes and memory from here too. */
#include "levels.h"

#include "model.h"

enum { MIB = 1 << 20 };

static const FieldsEffort quick = {
    .string_sample = 4096,
    .form_sample = 24,
    .short_sample = {.size = 256, .candidates = 8},
    .long_sample = {.size = 4096, .candidates = 3},
    .bytes_per_dear_bit = 64,
    .dictionary_percent = 95,
    .long_number_bits = 20,
};

static const FieldsEffort steady = {
    .string_sample = 8192,
    .form_sample = 32,
    .short_sample = {.size = 512, .candidates = 16},
    .long_sample = {.size = 16384, .candidates = 4},
    .bytes_per_dear_bit = 128,
    .dictionary_percent = 110,
    .long_number_bits = 12,
};

static const FieldsEffort careful = {
    .string_sample = 16384,
    .form_sample = 64,
    .short_sample = {.size = 1024, .candidates = 32},
    .long_sample = {.size = 32768, .candidates = 4},
    .bytes_per_dear_bit = 256,
    .dictionary_percent = 150,
    .long_number_bits = 4,
};

static const FieldsEffort thorough = {
    .string_sample = 32768,
    .form_sample = 64,
    .short_sample = {.size = 2048, .candidates = 32},
    .long_sample = {.size = 32768, .candidates = 8},
    .bytes_per_dear_bit = 1024,
    .dictionary_percent = 150,
    .long_number_bits = 4,
};

/* clang-format off */
#define BINARY_PARTS(number) {.level = number, .trial_level = MIN(number, QUICK_ROUNDS_LEVEL), \
                              .pattern_percent = 18, .symbols_per_sampled = 16}

const Level levels[] = {
    [1] = {1 * MIB, 6,
           .classic = {MAX_CLASSIC_BLOCK, {.sample_size = 2048, .closeness = 6}, .searches = false}},
    [2] = {1 * MIB, 6,
           .classic = {MAX_CLASSIC_BLOCK / 2, {.sample_size = 4096, .closeness = 8}, .searches = false}},
    [3] = {1 * MIB, 6,
           .classic = {MAX_CLASSIC_BLOCK, {MAX_SAMPLE, .closeness = 15}, .searches = true}},
    [4] = {4 * MIB, 40, .plain_chunk_size = 1 * MIB,
           .wide = {.plans = 1, .max_parts = 8},
           .shapes = {&quick, .sure_percent_of_sample = 70, .sure_percent_of_stretch = 100,
                      .parts = {.level = COPIES_LEVEL, .trial_level = COPIES_LEVEL,
                                .pattern_percent = 30, .symbols_per_sampled = 64},
                      .binary_parts = BINARY_PARTS(4),
                      .max_stride = 32}},
    [5] = {8 * MIB, 40, .plain_chunk_size = 2 * MIB,
           .wide = {.share = 2, .plans = 1, .max_parts = 8},
           .shapes = {&steady, .sure_percent_of_sample = 55, .sure_percent_of_stretch = 98,
                      .parts = {.level = 4, .trial_level = COPIES_LEVEL,
                                .pattern_percent = 22, .symbols_per_sampled = 32},
                      .binary_parts = BINARY_PARTS(5),
                      .max_stride = 32}},
    [6] = {8 * MIB, 40, .plain_chunk_size = 4 * MIB,
           .wide = {.share = 4, .plans = 2, .max_parts = MAX_PARTS},
           .shapes = {&steady, .sure_percent_of_sample = 55, .sure_percent_of_stretch = 98,
                      .parts = {.level = 5, .rivals = {4}, .symbols_have_rivals = true,
                                .trial_level = COPIES_LEVEL,
                                .pattern_percent = 18, .symbols_per_sampled = 16},
                      .binary_parts = BINARY_PARTS(6),
                      .max_stride = 32}},
    [7] = {8 * MIB, 40,
           .wide = {.share = 9, .plans = 3, .max_parts = MAX_PARTS,
                    .polish = {.least_promise = 42, .respellings = 2, .gain_percent = 10}},
           .shapes = {&careful, .sure_percent_of_sample = 55, .sure_percent_of_stretch = 98,
                      .parts = {.level = 7, .rivals = {5}, .trial_level = 5,
                                .pattern_percent = 18, .symbols_per_sampled = 16},
                      .binary_parts = BINARY_PARTS(7), .long_part_share = 6,
                      .polish = {.least_promise = 110, .respellings = 2, .gain_percent = 10},
                      .tries_lines_in_tables = true, .max_stride = 32}},
    [8] = {16 * MIB, 40,
           .wide = {.share = 11, .plans = 4, .max_parts = MAX_PARTS,
                    .polish = {.reparses = 1, .least_promise = 35, .respellings = 2, .gain_percent = 6}},
           .shapes = {&thorough, .sure_percent_of_sample = 30, .sure_percent_of_stretch = 82,
                      .parts = {.level = 8, .rivals = {7, 5}, .symbols_have_rivals = true,
                                .trial_level = 5,
                                .pattern_percent = 18, .symbols_per_sampled = 16},
                      .binary_parts = BINARY_PARTS(8),
                      .polish = {.reparses = 1, .least_promise = 75, .respellings = 2, .gain_percent = 10},
                      .tries_lines_in_tables = true, .max_stride = 240, .tries_bins_alone = true}},
    [9] = {16 * MIB, 40,
           .wide = {.share = 11, .plans = 6, .max_parts = MAX_PARTS,
                    .polish = {.reparses = 2, .slack = 4 * ONE_BIT,
                               .least_promise = 30, .respellings = 4, .gain_percent = 3}},
           .shapes = {&thorough, .sure_percent_of_sample = 30, .sure_percent_of_stretch = 82,
                      .parts = {.level = 9, .rivals = {7, 5}, .symbols_have_rivals = true,
                                .trial_level = 5,
                                .pattern_percent = 18, .symbols_per_sampled = 16},
                      .binary_parts = BINARY_PARTS(9),
                      .polish = {.reparses = 1, .least_promise = 55, .respellings = 3, .gain_percent = 6},
                      .tries_lines_in_tables = true, .max_stride = 240, .tries_bins_alone = true}},
};
/* clang-format on */
