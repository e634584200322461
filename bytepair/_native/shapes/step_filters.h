/* Address filters. A call holds the distance to its target, which differs at every call. As an
 * address, it repeats. Each filter finds the same instructions before and after it has run. */

typedef enum { APPLY, UNDO, VOTE } Action;

KERNEL_INLINE void vote(Votes *votes, uint32_t distance, uint32_t address)
{
    uint32_t *as_distance = &votes->distances[hash_bits(distance, VOTE_BITS)];
    uint32_t *as_address = &votes->addresses[hash_bits(address, VOTE_BITS)];
    votes->balance += (*as_address == address) - (*as_distance == distance);
    *as_distance = distance;
    *as_address = address;
}

KERNEL_INLINE uint32_t moved(uint32_t target, size_t place, Action action)
{
    return action == UNDO ? target - (uint32_t)place : target + (uint32_t)place;
}

/* Converts the four bytes before `end`. */
KERNEL_INLINE void convert_x86_operand(uint8_t *bytes, size_t end, Action action, Votes *votes)
{
    const uint32_t reach = 1 << 24;
    uint32_t old = action == UNDO ? swap_bytes(load32(bytes + end - 4)) : load32(bytes + end - 4);
    bool is_near = old + reach < 2 * reach;
    uint32_t new = is_near ? (moved(old, end, action) + reach) % (2 * reach) - reach : old;
    if (action != VOTE)
        store32(bytes + end - 4, action == UNDO ? new : swap_bytes(new));
    else if (is_near)
        vote(votes, old, new);
}

enum { X86_CALL = 0xE8 };

/* Which of 32 places hold CALL, or on x86-64 a MOV or LEA relative to the next instruction. */
KERNEL_INLINE uint32_t find_x86_opcodes(const uint8_t *bytes, bool is_64_bit)
{
    enum { LEA = 0x8D, MOV = 0x89, MOV_IN_EITHER_DIRECTION = 0xFD };
    enum { ADDRESSING_BITS = 0xC7, RIP_RELATIVE = 5 }; /* of the byte after the opcode */
    uint32_t calls = matching_bytes(bytes, 0xFF, X86_CALL);
    if (!is_64_bit)
        return calls;
    uint32_t moves =
        matching_bytes(bytes, MOV_IN_EITHER_DIRECTION, MOV) | matching_bytes(bytes, 0xFF, LEA);
    return calls | (moves & matching_bytes(bytes + 1, ADDRESSING_BITS, RIP_RELATIVE));
}

KERNEL_INLINE void filter_x86(uint8_t *bytes, size_t size, bool is_64_bit, Action action,
                              Votes *votes)
{
    /* The opcodes of a stretch are listed first, so that no search waits for a store. */
    enum { LONGEST = 6, STRETCH = 1024 };
    uint32_t found[STRETCH + 4];
    size_t next = 0; /* after the last operand */
    for (size_t first = 0; first + LONGEST <= size; first += STRETCH) {
        size_t count = 0, end = MIN(first + STRETCH, size - LONGEST + 1);
        for (size_t at = first; at < end; at += 32) {
            uint8_t padded[33];
            const uint8_t *from = bytes + at;
            if (UNLIKELY(size - at < sizeof padded))
                from = memcpy(memset(padded, 0, sizeof padded), from, size - at);
            uint32_t opcodes =
                low_bits(find_x86_opcodes(from, is_64_bit), (unsigned)MIN(end - at, 32));
            count += append_set_bits(found + count, (uint32_t)at, opcodes);
        }
        for (size_t i = 0; i < count; i++) {
            if (found[i] < next)
                continue;
            next = found[i] + LONGEST - (bytes[found[i]] == X86_CALL);
            convert_x86_operand(bytes, next, action, votes);
        }
    }
}

KERNEL_INLINE void filter_arm64(uint8_t *bytes, size_t size, Action action, Votes *votes)
{
    for (size_t at = 0; at + 4 <= size; at += 4) {
        uint32_t old = load32(bytes + at);
        bool is_bl = old >> 26 == 0x25, is_adrp = (old & 0x9F000000) == 0x90000000;
        uint32_t bl = 0x94000000 | (moved(old, at / 4, action) & 0x3FFFFFF);
        uint32_t page = moved((old >> 29 & 3) | (old >> 3 & 0x1FFFFC), at >> 12, action);
        uint32_t adrp = (old & 0x9F00001F) | (page & 3) << 29 | (page & 0x1FFFFC) << 3;
        if (action != VOTE)
            store32(bytes + at, is_bl ? bl : is_adrp ? adrp : old);
        else if (is_bl)
            vote(votes, old, bl);
    }
}

KERNEL_INLINE void filter_thumb(uint8_t *bytes, size_t size, Action action, Votes *votes)
{
    const uint32_t bl = 0xF800F000;
    for (size_t at = 0; at + 4 <= size; at += 2) {
        uint32_t halves = load32(bytes + at);
        if ((halves & 0xF800F800) != bl)
            continue;
        uint32_t old = (halves & 0x7FF) << 11 | (halves >> 16 & 0x7FF);
        uint32_t new = moved(old, at / 2, action) & 0x3FFFFF;
        if (action == VOTE)
            vote(votes, old, new);
        else
            store32(bytes + at, bl | new >> 11 | (new & 0x7FF) << 16);
        at += 2;
    }
}

KERNEL_INLINE void run_filter(Filter filter, uint8_t *bytes, size_t size, Action action,
                              Votes *votes)
{
    if (filter == X86_FILTER || filter == X86_64_FILTER)
        filter_x86(bytes, size, filter == X86_64_FILTER, action, votes);
    else if (filter == ARM64_FILTER)
        filter_arm64(bytes, size, action, votes);
    else if (filter == THUMB_FILTER)
        filter_thumb(bytes, size, action, votes);
}

/* With votes, it only counts them. */
STEP void apply_filter(Filter filter, uint8_t *bytes, size_t size, Votes *votes)
{
    run_filter(filter, bytes, size, votes ? VOTE : APPLY, votes);
}

STEP void undo_filter(Filter filter, uint8_t *bytes, size_t size)
{
    run_filter(filter, bytes, size, UNDO, NULL);
}
