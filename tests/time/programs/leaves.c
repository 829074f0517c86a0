/* For a third of a second, divides in an inlined centre, and as often in a function that is no centre. */
#include <time.h>
#define DIVISIONS(x) 1 / (1 + 1 / (2 + 1 / (3 + 1 / (4 + 1 / (5 + 1 / (6 + 1 / (7 + 1 / (8 + x))))))))
static volatile double sink;
static double inlined(double x) { return DIVISIONS(x); }
__attribute__((noinline)) static double skipped(double x) { return DIVISIONS(x); }
__attribute__((noinline)) double payer(double x) { return 1 + skipped(x); }
__attribute__((noinline)) double unused(double x) { extern double undefined(double); return undefined(x); }
int main(int argc, char **argv)
{
    double x = argc;
    while (clock() < CLOCKS_PER_SEC / 3)
        for (int i = 0; i < 100000; i++)
            x = payer(inlined(x));
    sink = x;
}
