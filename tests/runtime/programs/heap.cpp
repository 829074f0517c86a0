#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <unistd.h>
static void *volatile blocks[8];
static volatile size_t too_much = ~size_t(0) / 2;
static void small() { blocks[0] = malloc(1000); }
static void large() { blocks[1] = calloc(100, 3000); }
static void later() { blocks[1] = malloc(200000); }
static void aligned()
{
    void *block = nullptr;
    blocks[2] = posix_memalign(&block, 64, 1) ? nullptr : block;
    blocks[3] = aligned_alloc(64, 64);
    blocks[4] = memalign(64, 200);
    blocks[5] = valloc(4000);
    blocks[6] = new char[50000];
    blocks[7] = reallocarray(nullptr, 1000, 600);
}
static bool refused() { return !(blocks[7] = malloc(too_much)) && !(blocks[7] = realloc(blocks[0], too_much)); }
int main()
{
    aligned();
    for (int i = 2; i < 6; i++)
        free(blocks[i]);
    delete[] static_cast<char *>(blocks[6]);
    blocks[7] = realloc(blocks[7], 0);
    small();
    for (int i = 0; i < 3; i++)
        large(), usleep(30000), free(blocks[1]);
    later();
    free(blocks[1]);
    puts("done");
    return !refused();
}
