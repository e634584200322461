/* Written by scripts/generate/unicode_tables.py, from Unicode 16.0.0. */
#include "characters.h"

/* clang-format off */
const uint8_t unicode_page_numbers[UNICODE_PAGES] = {
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 17, 21, 22, 23, 24,
    25, 26, 27, 28, 29, 30, 31, 32, 33, 33, 34, 33, 33, 35, 33, 33, 33, 33, 36, 37, 38, 33, 39, 40,
    41, 33, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 42, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 43, 17, 44, 45, 46, 47,
    48, 49, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 50, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 17, 51, 52, 17, 53, 54, 55, 56, 57, 58, 59, 60, 61, 17, 62, 63, 64,
    65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 17, 17,
    17, 87, 88, 89, 33, 33, 33, 33, 33, 33, 33, 33, 33, 90, 17, 17, 17, 17, 91, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 92, 17, 17, 93, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 94, 33, 33, 33, 33, 33, 33, 17, 17,
    95, 96, 33, 97, 98, 99, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 100, 17, 17, 17, 17, 101, 102, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 103, 17,
    104, 105, 33, 33, 33, 33, 33, 33, 33, 33, 33, 106, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 107, 33, 33, 108, 33, 109, 110, 111, 112, 113, 114, 115, 33, 33, 116, 33, 33,
    33, 33, 117, 118, 119, 120, 33, 121, 122, 33, 123, 124, 125, 33, 33, 126, 127, 128, 33, 33, 129,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 107, 33, 33, 33, 33, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 130, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 131, 132, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 133, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 134, 17, 17, 135, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    17, 17, 136, 33, 33, 33, 33, 33, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17,
    17, 17, 17, 137, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 17, 138, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33,
    33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 33, 139,
};

const uint8_t unicode_pages[][UNICODE_PAGE_SIZE + 1] = {
    "@@@@@@@@@CDCCD@@@@@@@@@@@@@@@@@@C@@@@@@@@@@@@@@@JJJJJJJJJJ@@@@@@@YYYYYYYYYYYYYYYYYYYYY"
    "YYYYY@@@@H@iiiiiiiiiiiiiiiiiiiiiiiiii@@@@@@@@@@C@@@@@@@@@@@@@@@@@@@@@@@@@@C@@@@@@@@@y@"
    "@@@@@@BB@i@@@By@BBB@YYYYYYYYYYYYYYYYYYYYYYY@YYYYYYYiiiiiiiiiiiiiiiiiiiiiiii@iiiiiiii",
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiiYiYiYiYiYiYiYiYiiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYYiYiYiiiYYiYiYYiYYYiiYYYYiYYiYYYiiiYYiYYiYiYiYYiYii"
    "YiYYiYYYiYiYYiiyYiiiyyyyYYiYYiYYiYiYiYiYiYiYiYiYiiYiYiYiYiYiYiYiYiYiiYYiYiYYYiYiYiYi",
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiiiiiiiYYiYYiiYiYYYYiYiYiYiYiiiiiii"
    "iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiyiiiiiiiiiiiiiiiiiiiiiii"
    "iiiiyyyyyyyyyyyyyyyyyy@@@@yyyyyyyyyyyy@@@@@@@@@@@@@@yyyyy@@@@@@@y@y@@@@@@@@@@@@@@@@@",
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
    "xxxxxxxxxxxxxxxxxxxxxxxxxxYiYiy@Yi@@yiii@Y@@@@@@Y@YYY@Y@YYiYYYYYYYYYYYYYYYYY@YYYYYYYYY"
    "iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiYiiYYYiiiYiYiYiYiYiYiYiYiYiYiYiYiiiiiYi@YiYYiiYYY",
    "YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii"
    "iiiiiiiiiiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi@xxxxxxxYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYYiYiYiYiYiYiYiiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi",
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi@YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYY"
    "Y@@y@@@@@@iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii@@@@@@@@xxxxxxxxxxxxxxxxxxxxxxxxxxx"
    "xxxxxxxxxxxxxxxxxx@x@xx@xx@x@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@yyyy@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@xxxxxxxxxxx@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxx"
    "xxxxxxxxxxJJJJJJJJJJ@@@@yyxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@yxxxxxxx@@xxxxxxyyxx@xxxxyyJJJJJJJJJJyyy@@y",
    "@@@@@@@@@@@@@@@@yxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxxxxxxxxxx@@yyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxx"
    "xxxxxy@@@@@@@@@@@@@@JJJJJJJJJJyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxyy@@@@y@@x@@",
    "yyyyyyyyyyyyyyyyyyyyyyxxxxyxxxxxxxxxyxxxyxxxxx@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "yyyxxx@@@@yyyyyyyyyyy@@@@@yyyyyyyyyyyyyyyyyyyyyyyy@yyyyyy@@@@@@@@xxxxxxxxxyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxxxxxxx@xxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
    "xxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxyxxxxxxxxxxxxxxxxxxyxxxxx"
    "xxyyyyyyyyyyxx@@JJJJJJJJJJ@yyyyyyyyyyyyyyyyxxx@yyyyyyyy@@yy@@yyyyyyyyyyyyyyyyyyyyyy@yy"
    "yyyyy@y@@@yyyy@@xyxxxxxxx@@xx@@xxxy@@@@@@@@x@@@@yy@yyyxx@@JJJJJJJJJJyy@@BBBBBB@@y@x@",
    "@xxx@yyyyyy@@@@yy@@yyyyyyyyyyyyyyyyyyyyyy@yyyyyyy@yy@yy@yy@@x@xxxxx@@@@xx@@xxx@@@x@@@@"
    "@@@yyyy@y@@@@@@@JJJJJJJJJJxxyyyx@@@@@@@@@@@xxx@yyyyyyyyy@yyy@yyyyyyyyyyyyyyyyyyyyyy@yy"
    "yyyyy@yy@yyyyy@@xyxxxxxxxx@xxx@xxx@@y@@@@@@@@@@@@@@@yyxx@@JJJJJJJJJJ@@@@@@@@@yxxxxxx",
    "@xxx@yyyyyyyy@@yy@@yyyyyyyyyyyyyyyyyyyyyy@yyyyyyy@yy@yyyyy@@xyxxxxxxx@@xx@@xxx@@@@@@@x"
    "xx@@@@yy@yyyxx@@JJJJJJJJJJ@yBBBBBB@@@@@@@@@@xy@yyyyyy@@@yyy@yyyy@@@yy@y@yy@@@yy@@@yyy@"
    "@@yyyyyyyyyyyy@@@@xxxxx@@@xxx@xxxx@@y@@@@@@x@@@@@@@@@@@@@@JJJJJJJJJJBBB@@@@@@@@@@@@@",
    "xxxxxyyyyyyyy@yyy@yyyyyyyyyyyyyyyyyyyyyyy@yyyyyyyyyyyyyyyy@@xyxxxxxxx@xxx@xxxx@@@@@@@x"
    "x@yyy@@y@@yyxx@@JJJJJJJJJJ@@@@@@@@BBBBBBB@yxxx@yyyyyyyy@yyy@yyyyyyyyyyyyyyyyyyyyyyy@yy"
    "yyyyyyyy@yyyyy@@xyxxxxxxx@xxx@xxxx@@@@@@@xx@@@@@@yy@yyxx@@JJJJJJJJJJ@yyx@@@@@@@@@@@@",
    "xxxxyyyyyyyyy@yyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxyxxxxxxx@xxx@xxxxy@@@@@yy"
    "yxBBBBBBByyyxx@@JJJJJJJJJJBBBBBBBBB@yyyyyy@xxx@yyyyyyyyyyyyyyyyyy@@@yyyyyyyyyyyyyyyyyy"
    "yyyyyy@yyyyyyyyy@y@@yyyyyyy@@@x@@@@xxxxxx@x@xxxxxxxx@@@@@@JJJJJJJJJJ@@xx@@@@@@@@@@@@",
    "@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxyyxxxxxxx@@@@@yyyyyyyxxxxxxxx@JJJJJJ"
    "JJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yy@y@yyyyy@yyyyyyyyyyyyyyyyyyyyyyyy@y@yyyyy"
    "yyyyyxyyxxxxxxxxxy@@yyyyy@y@xxxxxxx@JJJJJJJJJJ@@yyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "y@@@@@@@@@@@@@@@@@@@@@@@xx@@@@@@JJJJJJJJJJBBBBBBBBBB@x@x@x@@@@xxyyyyyyyy@yyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyy@@@@xxxxxxxxxxxxxxxxxxxx@xxyyyyyxxxxxxxxxxx@xxxxxxxxxxxxxxxxxxx"
    "xxxxxxxxxxxxxxxxx@@@@@@@@@x@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxxxyJJJJJJJJJJ@@@@@@yyyyyy"
    "xxxxyyyyxxxyxxxyyxxxxxxxyyyxxxxyyyyyyyyyyyyyxxxxxxxxxxxxyxJJJJJJJJJJxxxx@@YYYYYYYYYYYY"
    "YYYYYYYYYYYYYYYYYYYYYYYYYY@Y@@@@@Y@@iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii@yiii",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@yyyy@@yyyyyy"
    "y@y@yyyy@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@yyyy@@yyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyy@yyyy@@yyyyyyy@y@yyyy@@yyyyyyyyyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyy@yyyy@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyy@@xxx@@@@@@@@@BBBBBBBBBBBBBBBBBBBB@@@yyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@YYYYYYYYYYYY"
    "YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYY@@iiiiii@@",
    "@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyy@@yyyyyyyyyyyyyyyyyCyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@yyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@JJJyyyyyyyy@@@@@@@",
    "yyyyyyyyyyyyyyyyyyxxxx@@@@@@@@@yyyyyyyyyyyyyyyyyyyxxx@@@@@@@@@@@yyyyyyyyyyyyyyyyyyxx@@"
    "@@@@@@@@@@yyyyyyyyyyyyy@yyy@xx@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@@y@@@@yx@@JJJJJJJJJJ@@@@@@BBBBBBBBBB@@@@@@",
    "@@@@@@@@@@@xxx@xJJJJJJJJJJ@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@yyyyyxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxy@"
    "@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@xxxxxxxxxxxx@@@@xxxxxxxxxxxx@@@@@@@@@@JJJJJJJJJJyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyy@@yyyyy@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "@@@@yyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@JJJJJJJJJJB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyxxxxx@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyx"
    "xxxxxxxxx@xxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@xJJJJJJJJJJ@@@@@@JJJJJJJJJJ@@@@@@@@@@@@@y@@@@"
    "@@@@xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "xxxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxyyyyyyyy@@@JJJJJJ"
    "JJJJ@@@@@@@@@@@@@@@@@xxxxxxxxx@@@@@@@@@@@@xxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxx"
    "xxyyJJJJJJJJJJyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxx@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxxx@@@@@@@@JJJJJJJJJJ@@@yyyJJJJJJ"
    "JJJJyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@iiiiiiiiiYi@@@@@YYYYYYYYYYYYYYYYYYYYYYYYYYYY"
    "YYYYYYYYYYYYYYY@@YYY@@@@@@@@@@@@@@@@xxx@xxxxxxxxxxxxxxxxxxxxxyyyyxyyyyyyxyyxxxy@@@@@",
    "iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyiiiiiiiiiiiiiyiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiiiiiiiiiYiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi",
    "iiiiiiiiYYYYYYYYiiiiii@@YYYYYY@@iiiiiiiiYYYYYYYYiiiiiiiiYYYYYYYYiiiiii@@YYYYYY@@iiiiii"
    "ii@Y@Y@Y@YiiiiiiiiYYYYYYYYiiiiiiiiiiiiii@@iiiiiiiiYYYYYYYYiiiiiiiiYYYYYYYYiiiiiiiiYYYY"
    "YYYYiiiii@iiYYYYY@i@@@iii@iiYYYYY@@@iiii@@iiYYYY@@@@iiiiiiiiYYYYY@@@@@iii@iiYYYYY@@@",
    "CCCCCCCCCCC@HH@@@@@@@@@@@@@@@@@@@@@@@@@@CC@@@@@C@@@@@@@@@@@@@@@HH@@@@@@@@@@@@@@@@@@@H@"
    "@@@@@@@@@C@@@@@@@@@@@@@@@@By@@BBBBBB@@@@@yBBBBBBBBBB@@@@@@yyyyyyyyyyyyy@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@@@@@@@@@@@@@@",
    "@@Y@@@@Y@@iYYYiiYYYi@Y@@@YYYYY@@@@@@Y@Y@Y@YYYY@iYYYYiyyyyi@@iiYY@@@@@Yiiii@@@@i@BBBBBB"
    "BBBBBBBBBBJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJYiJJJJB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHBBBBBBBBBBBBBBBBBBBBBB",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii"
    "iiiiiiiiiiYiYYYiiYiYiYiYYYYiYiiYiiiiiiyyYYYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYii@@@@@@YiYixxxYi@@@@@@@@@B@@",
    "iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii@i@@@@@i@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyy@@@@@@@y@@@@@@@@@@@@@@@xyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@yyyyyyy@yyyy"
    "yyy@yyyyyyy@yyyyyyy@yyyyyyy@yyyyyyy@yyyyyyy@yyyyyyy@xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@y@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "C@@@@yyJ@@@@@@@@@@@@@@@@@@@@@@@@@JJJJJJJJJxxxxxx@yyyyy@@JJJyy@@@@yyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@xx@@yyy@yyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@yyyy",
    "@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@BBBB@@@@@@@@@@yyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyy",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@BBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@BBBBBBBB@BBBBB"
    "BBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@BBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@BBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@",
    "yyyyyyyyyyyyy@@@yyyyyyyyyyyyyyyyJJJJJJJJJJyy@@@@@@@@@@@@@@@@@@@@YiYiYiYiYiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYiYiyxxxx@xxxxxxxxxx@yYiYiYiYiYiYiYiYiYiYiYiYiYiYiyyxxyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyJJJJJJJJJJxx@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyy@@YiYiYiYiYiYiYiiiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYiYi"
    "YiYiYiYiYiYiYiYiYiYiYiYiYiyiiiiiiiiYiYiYYiYiYiYiYiy@@YiYiyYiYiiiYiYiYiYiYiYiYiYiYiYiYY"
    "YYYiYYYYYiYiYiYiYiYiYiYiYYYYiYiYYi@@Yi@i@iYiYiYiY@@@@@@@@@@@@@@@@@@@@@yyyYiyyyiyyyyy",
    "yyxyyyxyyyyxyyyyyyyyyyyyyyyyyyyyyyyxxxxx@@@@x@@@BBBBBB@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@xxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyxxxxxxxxxxxxxxxxxx@@@@@@@@@@JJJJJJJJJJ@@@@@@xxxxxxxxxxxxxxxxxxyyyyyy@@@y@yyx",
    "JJJJJJJJJJyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxx@@yyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxx@@"
    "@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@xxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyxxxxxxxxxxxxxx@@@@@@@@@@@@@@yJJJJJJJJJJ@@@@@@yyyyyxyyyyyyyyyyJJJJJJJJJJyyyyy@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxx@@@@@@@@@yyyxyyyyyyyyxx@@JJJJJJ"
    "JJJJ@@@@@@yyyyyyyyyyyyyyyyyyyyyyy@@@yxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyxyxxxyyxxyyyyyxxyxy@@@@@@@@@@@@@@@@@@@@@@@@yyy@@yyyyyyyyyyyxxxxx@@yyyxx@@@@@@@@@",
    "@yyyyyy@@yyyyyy@@yyyyyy@@@@@@@@@yyyyyyy@yyyyyyy@iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii"
    "iiiii@yyyyiiiiiiiiiy@@@@@@iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii"
    "iiiiiiiiiiiiiiiiiiiiyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxx@xx@@JJJJJJJJJJ@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@"
    "@@@@yyyyyyyyyyyyyyyyyyyyyyy@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyy@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "iiiiiii@@@@@@@@@@@@iiiii@@@@@yxyyyyyyyyyy@yyyyyyyyyyyyy@yyyyy@y@yy@yy@yyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@yyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@yyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyy@@@@",
    "xxxxxxxxxxxxxxxx@@@@@@@@@@@@@@@@xxxxxxxxxxxxxxxx@@@HH@@@@@@@@@@@@@@@@@@@@@@@@HHH@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@",
    "@@@@@@@@@@@@@@@@JJJJJJJJJJ@@@@@@@YYYYYYYYYYYYYYYYYYYYYYYYYY@@@@H@iiiiiiiiiiiiiiiiiiiii"
    "iiiii@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyy@@@yyyyyy@@yyyyyy@@yyyyyy@@yyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyy@yyyyyyyyyyyyyyyyyyy@yy@yyyyyyyyyyyyyyy@@yyyyyy"
    "yyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@",
    "@@@@@@@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@JJJJJJJJJJJJJJJJJJJJJJ"
    "JJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJBBBB@@@@@@@@@@@@@@@@@BB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@x@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@yyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@xBBBBBBBBBBBBBBBBBBBBBBBBBBB@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyBBBB@@@@@@@@@yyyyyyyyyyyyyyyyyyyyJyyyyyyyyJ@@@@@yyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxx@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@yyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyy@@@@yyyyyyyy@JJJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@JJJJJJJJJJ@@"
    "@@@@YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYY@@@@iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyy@@@@@@@@@@@@YYYYYYYYYYY@YYYYYYYYYYYYYYY@YYYYYYY@YY@iiiiiiiiiii@iiiiiiiii"
    "iiiiii@iiiiiii@ii@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "@@@@@@@@@@yyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@yyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyy@yyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyy@@y@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@yy@@@y@@yyyyyyyyyyyyyyyyyyyyyyy"
    "@@BBBBBBBByyyyyyyyyyyyyyyyyyyyyyy@@BBBBBBByyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@BBBBB"
    "BBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyy@yy@@@@@BBBBB",
    "yyyyyyyyyyyyyyyyyyyyyyBBBBBB@@@@yyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyy@@@@BByyBBBBBBBBBBBBBBBB@@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB",
    "yxxx@xx@@@@@xxxxyyyy@yyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@xxx@@@@xBBBBBBBBB@@@@@@@@@@@@@"
    "@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyBB@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyBBB@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@yyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyxx@@@@BBBBB@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "@@BBBBBBBByyyyyyyyyyyyyyyyyyy@@@@@BBBBBBBByyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@BBB"
    "BBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYY"
    "YYYYYYY@@@@@@@@@@@@@iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii@@@@@@@BBBBBB",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxx@@@@@@@@JJJJJJJJJJ@@@@@@JJJJJJJJJJyyyyyyYYYYYY"
    "YYYYYYYYYYYYYYYY@@@xxxxx@yiiiiiiiiiiiiiiiiiiiiii@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@x"
    "x@@@yy@@@@@@@@@@@@@@@@yyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@xxxx",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyBBBBBBBBBBy@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxBBBB@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyxxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@yyyyyyyyyyyyyyyyyyyyyBBBBBBB@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@",
    "xxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxx@@@@@@@@@@@BBBB"
    "BBBBBBBBBBBBBBBBJJJJJJJJJJxyyxxy@@@@@@@@@xxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyxxxxxxxxxxx@@@@@@@x@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@JJJJJJJJJJ@@@@@@",
    "xxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxx@JJJJJJJJJJ@@@@yxxy@@@@@@@@yyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyx@@y@@@@@@@@@xxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyxxxxxxxxxxxxxxyyyy@@@@xxxx@xxJJJJJJJJJJy@y@@@@BBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxx@@@@@@xyyx@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyy@y@yyyy@yyyyyyyyyyyyyyy@yyyyyyyyyy@@@"
    "@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxx@@@@@JJJJJJJJJJ@@@@@@",
    "xxxx@yyyyyyyy@@yy@@yyyyyyyyyyyyyyyyyyyyyy@yyyyyyy@yy@yyyyy@xxyxxxxxxx@@xx@@xxx@@y@@@@@"
    "@x@@@@@yyyyyxx@@xxxxxxx@@@xxxxx@@@@@@@@@@@yyyyyyyyyy@y@@y@yyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyy@yxxxxxxxxx@x@@x@xxxx@xxxxxyxy@@@@@@@@@@@@@xx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxyyyy@@@@@JJJJJJ"
    "JJJJ@@@@xyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyxxxxxxxxxxxxxxxxxxxxyy@y@@@@@@@@JJJJJJJJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyxxxxxxx@@xxxxxxxxx@@@@@@@@@@@@@@@@@@@@@@@yyyyxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxx@@@y@@@@@@@@@@@JJJJJJ"
    "JJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyx"
    "xxxxxxxxxxxxy@@@@@@@JJJJJJJJJJ@@@@@@JJJJJJJJJJJJJJJJJJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyy@@xxxxxxxxxxxxxxx@@@@JJJJJJJJJJBB@@@@yyyyyyy@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@YYYYYYYYYYYY"
    "YYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiJJJJJJJJJJBBBBBBBBB@@@@@@@@@@@@y",
    "yyyyyyy@@y@@yyyyyyyy@yy@yyyyyyyyyyyyyyyyyyyyyyyyxxxxxx@xx@@xxxxyxyxx@@@@@@@@@@@@JJJJJJ"
    "JJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyy@@yy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxx@@xxxxxxxy@yx@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yxxxxxxxxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxyxxxx@@@@@@@@x@@@@@@@@yxxxxx"
    "xxxxxxyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxx@@@y@@@@@@@@@@@@@@"
    "@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@JJJJJJJJJJ@@@@@@",
    "yyyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxx@xxxxxxxxy@@@@@@@@@@@@@@@JJJJJJ"
    "JJJJBBBBBBBBBBBBBBBBBBB@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@xxxxxxxxxxxxxxxxxxxxxx@xxx"
    "xxxxxxxxxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyy@yy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxx@@@x@xx@xxxxxxxyx@@@@@@@@JJJJJJ"
    "JJJJ@@@@@@yyyyyy@yy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxx@xx@xxxxxy@@@@@@@JJJJJJJJJJ@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyxxxx@@@@@@@@@",
    "xxyxyyyyyyyyyyyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxx@@@xxxxx@@@@@@@@@@@@@JJJJJJ"
    "JJJJx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@y@@@@@@@@@@@@@@@BBBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "JJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJ"
    "JJJJJJJJJJJJJJJJJJJJJJJJJ@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@xyyyyyyxxxxxxxxxxxxxxx"
    "@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxxxxxxxxxxxxxJJJJJJJJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyy@JJJJJJJJJJ@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyy@JJJJJJJJJJ@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@xxxxx@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxxxx@@@@@@@@@yyyy@@@@@@@@@@@@JJJJJJ"
    "JJJJ@BBBBBBB@yyyyyyyyyyyyyyyyyyyyy@@@@@yyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyy@@@JJJJJJJJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@YYYYYYYYYYYYYYYYYYYYYY"
    "YYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiBBBBBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@xyxxxxx"
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@@@@@@xxxxyyyyyyyyyyyyy@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yy@yx@@@@@@@@@@@xx@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@y",
    "yyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyy@yyyyyyy@yy@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@y@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyy@@y"
    "@@@@@@@@@@@@@@yyyy@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyy@@@@@yyyyyyyyyyyyy@@@yyyyyyyyy@@@@@@@yyyyyyyyyy@@@xx@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@JJJJJJJJJJ@@@@@@",
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@xxxxxxxxxxxxxxxxxxxxxxx@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@xxxxx@@@xxxxxx@@@@@@@@xxxxxxxx@@xxxxxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@xx"
    "xx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@xxx@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@BBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@BBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@BBBBBBBBBBBBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "YYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiii@"
    "iiiiiiiiiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiY@YY@@Y@@YY@@YYY"
    "Y@YYYYYYYYiiii@i@iiiiiii@iiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiii",
    "iiiiYY@YYYY@@YYYYYYYY@YYYYYYY@iiiiiiiiiiiiiiiiiiiiiiiiiiYY@YYYY@YYYYY@Y@@@YYYYYYY@iiii"
    "iiiiiiiiiiiiiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiYYYYYYYYYYYY"
    "YYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiii",
    "iiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYY"
    "iiiiiiiiiiiiiiiiiiiiiiiiiiYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiii@@YYYY"
    "YYYYYYYYYYYYYYYYYYYYY@iiiiiiiiiiiiiiiiiiiiiiiii@iiiiiiYYYYYYYYYYYYYYYYYYYYYYYYY@iiii",
    "iiiiiiiiiiiiiiiiiiiii@iiiiiiYYYYYYYYYYYYYYYYYYYYYYYYY@iiiiiiiiiiiiiiiiiiiiiiiii@iiiiii"
    "YYYYYYYYYYYYYYYYYYYYYYYYY@iiiiiiiiiiiiiiiiiiiiiiiii@iiiiiiYYYYYYYYYYYYYYYYYYYYYYYYY@ii"
    "iiiiiiiiiiiiiiiiiiiiiii@iiiiiiYi@@JJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJJ",
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@@@xxxxxxxxxxxxxxxxxxxxxxxxxxx"
    "xxxxxxxxxxxxxxxxxxxxxxx@@@@@@@@x@@@@@@@@@@@@@@x@@@@@@@@@@@@@@@@@@@@@@xxxxx@xxxxxxxxxxx"
    "xxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "iiiiiiiiiiyiiiiiiiiiiiiiiiiiiii@@@@@@iiiiii@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "xxxxxxx@xxxxxxxxxxxxxxxxx@@xxxxxxx@xx@xxxxx@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@x@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@xxxxxxxyyyyyyy@@JJJJJJJJJJ@@@@y@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyx@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxJJJJJJJJJJ@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyxxxxJJJJJJJJJJ@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyxxyJJJJJJJJJJ@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@yyyyyyy@yyyy@yy@yyyyyyyyyyyyyyy@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyy@@BBBBBBBBBxxxxxxx@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "YYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYYiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiixxxxxxxy@@@@JJJJJJ"
    "JJJJ@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB"
    "@BBB@BBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "@BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB@BBBBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyy@yyyyyyyyyyyyyyyyyyyyyyyyyyy@yy@y@@y@yyyyyyyyyy@yyyy@y@y@@@@@@y@@@@y@y@y@yyy@yy@y@"
    "@y@y@y@y@y@yy@y@@yyyy@yyyyyyy@yyyy@yyyy@y@yyyyyyyyyy@yyyyyyyyyyyyyyyyy@@@@@yyy@yyyyy@y"
    "yyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "BBBBBBBBBBBBB@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@HHHHHHHHHHHHHHHHHHHHHHHHHH@@@@@@HHHHHH"
    "HHHHHHHHHHHHHHHHHHHH@@@@@@HHHHHHHHHHHHHHHHHHHHHHHHHH@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@yyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@"
    "@@@@yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@yyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
    "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy@@@@@yyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy"
    "yyyy@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@",
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
    "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx@@@@@@@@@@@@@@@@",
};
