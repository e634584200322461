/* For vector_portable.h and vector_neon.h, which both gather their four lanes one by one. */

/* table[index]. Gathers take their indexes from memory, where scalar loads can use them. */
KERNEL_INLINE Vector gather(const uint32_t *table, const uint32_t *indexes)
{
    return (Vector){table[indexes[0]], table[indexes[1]], table[indexes[2]], table[indexes[3]]};
}

/* table[map[index]] */
KERNEL_INLINE Vector gather_through(const uint32_t *table, const uint16_t *map,
                                    const uint32_t *indexes)
{
    return (Vector){table[map[indexes[0]]], table[map[indexes[1]]], table[map[indexes[2]]],
                    table[map[indexes[3]]]};
}

/* The four bytes at each offset, as a little-endian number. */
KERNEL_INLINE Vector gather_four_bytes(const uint8_t *bytes, const uint32_t *offsets)
{
    return (Vector){load32(bytes + offsets[0]), load32(bytes + offsets[1]),
                    load32(bytes + offsets[2]), load32(bytes + offsets[3])};
}
