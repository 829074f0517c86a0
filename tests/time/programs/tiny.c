/* Calls a function that does less than its probes, with callees that change so that each look-up misses. */
#include <time.h>
int tiny(int n) { return n + 1; }
int other(int n) { return n + 2; }
int (*volatile callees[])(int) = {tiny, other};
int main(void)
{
    int n = 0;
    while (clock() < CLOCKS_PER_SEC / 3)
        for (int i = 0; i < 100000; i++)
            n = callees[i & 1](n) & 1023;
    return n < 0;
}
