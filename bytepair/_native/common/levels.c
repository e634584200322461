/* The one table of levels. Python reads its chunk sizes and memory from here too. */
#include "levels.h"

#include "model.h"

enum { MIB = 1 << 20 };

/* clang-format off */
const Level levels[] = {
    [1] = {1 * MIB, 6,
           .classic = {MAX_CLASSIC_BLOCK, {.sample_size = 2048, .closeness = 6}, .searches = false}},
    [2] = {1 * MIB, 6,
           .classic = {MAX_CLASSIC_BLOCK / 2, {.sample_size = 4096, .closeness = 8}, .searches = false}},
    [3] = {1 * MIB, 6,
           .classic = {MAX_CLASSIC_BLOCK, {MAX_SAMPLE, .closeness = 15}, .searches = true}},
    [4] = {1 * MIB, 40,
           .wide = {.plans = 1, .max_parts = 8}},
    [5] = {1 * MIB, 40,
           .wide = {.share = 2, .plans = 1, .max_parts = 8},
           .shapes = {.worth_trying = 102, .sure = 115, .max_stride = 32}},
    [6] = {2 * MIB, 40,
           .wide = {.share = 6, .plans = 2, .max_parts = MAX_PARTS},
           .shapes = {.worth_trying = 102, .sure = 115, .max_stride = 32}},
    [7] = {4 * MIB, 40,
           .wide = {.share = 9, .plans = 3, .max_parts = MAX_PARTS},
           .shapes = {.worth_trying = 102, .sure = 115, .tries_both_scanners = true, .max_stride = 32}},
    [8] = {8 * MIB, 40,
           .wide = {.share = 11, .reparses = 1, .plans = 4, .max_parts = MAX_PARTS},
           .shapes = {.worth_trying = 97, .sure = 120, .tries_both_scanners = true, .max_stride = 240,
                      .tries_bins_alone = true}},
    [9] = {8 * MIB, 40,
           .wide = {.share = 11, .reparses = 2, .slack = 4 * ONE_BIT, .plans = 6, .max_parts = MAX_PARTS},
           .shapes = {.worth_trying = 97, .sure = 120, .tries_both_scanners = true, .max_stride = 240,
                      .tries_bins_alone = true}},
};
/* clang-format on */
