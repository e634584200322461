/* Where merges join tokens, as a set of the two bytes on either side, or one if a part has no more.
 * It is a filter: it may hold joints that no merge has, and lacks none that one has. So where it
 * has none, a word's two sides merge as they would alone. */
#ifndef BYTEPAIR_JOINTS_H
#define BYTEPAIR_JOINTS_H

#include "common/base.h"

/* With fewer, o200k_base fills the filter enough to keep Chinese phrases in longer parts. */
enum { JOINT_BITS = 20 };

typedef struct {
    uint8_t bits[1 << JOINT_BITS >> 3];
} Joints;

/* The sizes are 1 or 2. */
ALWAYS_INLINE uint32_t joint_at(const uint8_t *at, size_t left_size, size_t right_size)
{
    uint64_t left = left_size == 1 ? 1 << 16 | at[-1] : load16(at - 2);
    uint64_t right = right_size == 1 ? 1 << 16 | at[0] : load16(at);
    return hash_bits(left << 17 | right, JOINT_BITS);
}

/* Only the joints before a character of several bytes are kept, and may be asked about. Scripts
 * that put no spaces between words are made of those. */
ALWAYS_INLINE bool is_lead_byte(uint8_t byte)
{
    return byte >= 0xC0;
}

static inline void add_joint(Joints *joints, const uint8_t *at, size_t left_size, size_t right_size)
{
    if (is_lead_byte(*at)) {
        uint32_t joint = joint_at(at, MIN(left_size, 2), MIN(right_size, 2));
        joints->bits[joint / 8] |= (uint8_t)(1 << joint % 8);
    }
}

/* There are two bytes before `at`, and two from it on. */
ALWAYS_INLINE bool may_join(const Joints *joints, const uint8_t *at)
{
    unsigned found = 0;
    for (size_t left_size = 1; left_size <= 2; left_size++)
        for (size_t right_size = 1; right_size <= 2; right_size++) {
            uint32_t joint = joint_at(at, left_size, right_size);
            found |= joints->bits[joint / 8] >> joint % 8;
        }
    return found & 1;
}

#endif
