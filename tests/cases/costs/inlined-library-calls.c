// ABOUT: Library calls a few instructions apart are each charged to the inlined centre that made them.
// PLUGIN: auto-all
// TIME: once = 15..35
// TIME: thrice = 65..85
// ENTRIES: once = 100000
#include <string.h>

#define INLINED static inline __attribute__((always_inline))

char buffers[2][1 << 16];
static volatile size_t length = sizeof buffers[0];

INLINED void once(size_t size) { memmove(buffers[0], buffers[1], size); }

INLINED void thrice(size_t size)
{
    memmove(buffers[1], buffers[0], size);
    memmove(buffers[0], buffers[1], size - 1);
    memmove(buffers[1], buffers[0], size - 2);
}

int main(void)
{
    size_t size = length;

    for (int i = 0; i < 100000; i++) {
        once(size);
        thrice(size - 3);
    }
    return buffers[1][0];
}
