/* Commits the fault that its argument names. A sanitizer that does not report it is blind. */
#include <pthread.h>

#include "common/codec.h"

static Scratch scratch;

static void *use_scratch(void *unused)
{
    reserve_scratch(&scratch, 1);
    return unused;
}

int main(int count, char **arguments)
{
    const char *fault = arguments[count - 1];
    if (strcmp(fault, "array") == 0)
        ((volatile uint32_t *)NEW_ARRAY(uint32_t, 3))[3] = 0;
    if (strcmp(fault, "new-scratch") == 0)
        ((volatile uint8_t *)reserve_scratch(&scratch, 99))[99] = 0;
    if (strcmp(fault, "used-scratch") == 0 && reserve_scratch(&scratch, 999))
        ((volatile uint8_t *)reserve_scratch(&scratch, 99))[99] = 0;
    if (strcmp(fault, "race") == 0) {
        pthread_t thread;
        pthread_create(&thread, NULL, use_scratch, use_scratch(NULL));
        use_scratch(NULL);
        pthread_join(thread, NULL);
    }
    return 0;
}
