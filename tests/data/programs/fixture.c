/* The program behind ../version-1. It leaves a row of every kind. */
#include <math.h>
#include <profplug.h>
#include <pthread.h>
#include <stdlib.h>

static long *volatile block;
static volatile double sum;

static void odd(int n);

static void even(int n)
{
    block = (long *)malloc(16);
    if (n > 0 && block)
        odd(n - 1);
}

static void odd(int n)
{
    even(n - 1);
}

static void *waves(void *unused)
{
    for (int i = 0; i < 1000000; i++)
        sum += sin(i);
    return unused;
}

int flagged(int n);

int main(int argc, char **argv)
{
    pthread_t thread;

    profplug_test("recursion");
    even(4);
    profplug_test("threads");
    pthread_create(&thread, NULL, waves, argv);
    pthread_join(thread, NULL);
    switch (flagged(argc)) {
    case 2:
        abort();
    default:
        return 0;
    }
}
