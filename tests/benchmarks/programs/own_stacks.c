/* DHAT adds up the blocks of one stack. Linked with --wrap, this spells each block's number in its stack. */
#include <stddef.h>

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

static unsigned long blocks;

static void *spell_number(unsigned long number, void *old, size_t size, int zeroed)
{
    if (!number)
        return zeroed ? __real_calloc(size, 1) : old ? __real_realloc(old, size) : __real_malloc(size);
    if (number & 1)
        return spell_number(number >> 1, old, size, zeroed);
    return spell_number(number / 2, old, size, zeroed);
}

void *__wrap_malloc(size_t size) { return spell_number(++blocks, NULL, size, 0); }
void *__wrap_calloc(size_t count, size_t size) { return spell_number(++blocks, NULL, count * size, 1); }
void *__wrap_realloc(void *old, size_t size) { return spell_number(++blocks, old, size, 0); }
void *__wrap_reallocarray(void *old, size_t count, size_t size) { return __wrap_realloc(old, count * size); }
