/* An operation that every kernel builds in the same way. It follows a vector_*.h. */

/* Appends `first` plus the place of each set bit, and returns how many. It may write 4 more. */
KERNEL_INLINE size_t append_set_bits(uint32_t *list, uint32_t first, uint32_t bits)
{
    const size_t count = count_set_bits(bits);
    /* Going in fours makes the number of rounds easier to predict. */
    do {
        UNROLLED
        for (unsigned i = 0; i < 4; i++, bits &= bits - 1)
            *list++ = first + lowest_set_bit_64(bits | UINT64_C(1) << 32);
    } while (bits);
    return count;
}
