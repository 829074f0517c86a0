#include <stdlib.h>
#include <time.h>

void every_step(int n);

static void *xmalloc(size_t size)
{
    return malloc(size);
}

static void *load_cache(void)
{
    return xmalloc(1 << 20);
}

static void churn(int rounds)
{
    for (int i = 0; i < rounds; i++) {
        void *volatile block = xmalloc(1 << 16);
        free(block);
    }
}

static void forget(void)
{
    void *volatile block = xmalloc(24);
    (void)block;
}

static void descend(int depth);

/* Its time is folded under descend(), but for the first call's. */
static void ascend(int depth)
{
    clock_t end = clock() + CLOCKS_PER_SEC / 20;
    do
        for (volatile double x = 1; x < 300; x += 1 / x) {
        }
    while (clock() < end);
    descend(depth);
}

static void descend(int depth)
{
    if (depth)
        ascend(depth - 1);
}

int main(int argc, char **argv)
{
    churn(atoi(argv[argc - 1]));
    void *volatile cache = load_cache();
    ascend(2);
    every_step(argc);
    free(cache);
    forget();
}
