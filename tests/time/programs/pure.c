#include <time.h>
#define FUNCTION __attribute__((noinline))
volatile long sink;
int table[64], calls;
FUNCTION long square(long n) { return n * n; }
FUNCTION long hoisted(long n) { long sum = 0; for (int i = 0; i < 200; i++) sum += square(n + i) % 7; return sum; }
FUNCTION long merged(long n) { return n / 3; }
FUNCTION long varied(long n) { return n / 5; }
FUNCTION long counting(long n) { return n + calls++; }
FUNCTION long reading(long n) { return table[n & 63]; }
int main(int argc, char **argv)
{
    while (clock() < CLOCKS_PER_SEC / 20)
        for (int i = 0; i < 1000; i++)
            sink = hoisted(argc) + varied(i) + counting(argc) + reading(argc);
    sink = merged(argc) * merged(argc);
}
