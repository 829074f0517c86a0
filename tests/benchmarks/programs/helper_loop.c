/* A loop around a tiny helper, which the plain build inlines and vectorises. */
#include <stdio.h>

enum { SIZE = 4096 };

static int samples[SIZE];

static int scale(int value, int gain) { return (value * gain + 128) >> 8; }

__attribute__((noinline)) static void amplify(int gain)
{
    for (int i = 0; i < SIZE; i++)
        samples[i] = scale(samples[i], gain) + i;
}

int main(void)
{
    for (int round = 0; round < 600000; round++)
        amplify(round & 127);
    printf("%d\n", samples[SIZE - 1]);
}
