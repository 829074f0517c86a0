/* Goes down every order of up to DEPTH of nine functions: 9!/(9-DEPTH)! contexts at the last level. With a
 * second argument, runs that command first. */
#include <stdlib.h>
static int limit;
static volatile int sink;
static void go(unsigned used, int depth);
#define STEP(n) static void f##n(unsigned used, int depth) { go(used | 1u << n, depth + 1); }
STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7) STEP(8)
static void (*volatile steps[])(unsigned, int) = {f0, f1, f2, f3, f4, f5, f6, f7, f8};
static void go(unsigned used, int depth)
{
    free(malloc(sink + 1)); /* line 12 */
    for (int n = 0; n < 9 && depth < limit; n++)
        if (!(used >> n & 1))
            steps[n](used, depth);
}
int main(int argc, char **argv)
{
    limit = atoi(argv[1]);
    if (argc > 2 && system(argv[2]) != 0)
        return 1;
    go(0, 0);
    return 0;
}
