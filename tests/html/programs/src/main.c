#include <stdlib.h>
#include <time.h>

int even(int n);
int classify(int n);

static void *volatile kept;

/* Uses the processor for a while,
 * however loaded the machine is. */
static void spin(int milliseconds)
{
    clock_t end = clock() + milliseconds * (CLOCKS_PER_SEC / 1000);
    do
        for (volatile double x = 1; x < 200; x += 1 / x) {}
    while (clock() < end);
}

static void hold(void)
{
    void *volatile block = malloc(4096);
    spin(40);
    free(block);
}

static void leak(void)
{
    kept = malloc(100);
    kept = NULL;
}

static int unused(int n)
{
    return n * 2;
}

int main(int argc, char **argv)
{
    int sum = even(4);
    for (int i = 0; i < 12345; i++)
        sum += classify(i % 2);
    leak();
    for (int i = 0; i < 3; i++)
        hold();
    if (argc > 5 && argv[1][0] < 'a')
        sum = unused(sum);
    return sum == 0;
}
