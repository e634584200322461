#include "codec.h"

void *reserve_scratch(Scratch *scratch, size_t size)
{
    if (size > scratch->size) {
        /* Pages that are never touched cost nothing, and each move leaves a hole in the heap. */
        size_t capacity = size + size / 4, allocated = capacity + CACHE_LINE - 1;
        free(scratch->memory);
        *scratch = (Scratch){.memory = malloc(allocated)};
        if (scratch->memory) {
            scratch->size = capacity;
            POISON(scratch->memory, allocated);
        }
    }
    if (!scratch->memory)
        return NULL;
    uint8_t *start = (uint8_t *)scratch->memory + -(uintptr_t)scratch->memory % CACHE_LINE;
    POISON(start, scratch->lent_size);
    UNPOISON(start, size);
    scratch->lent_size = size;
    return start;
}

void free_scratch(Workspace *workspace)
{
    free(workspace->scratch.memory);
    free(workspace->shaped_text.memory);
    free(workspace->shaped_rest.memory);
    *workspace = (Workspace){.instruction_set = workspace->instruction_set,
                             .false_shapes = workspace->false_shapes};
}
