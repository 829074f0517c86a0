/* A library for hosts in other languages: spins for some CPU time, on little stack. */
#include <time.h>
static volatile double sink;
static void spin(void) /* a division is slower than the loop's counter, so ticks find the loop's own code */
{
    for (int i = 0; i < 10000; i++)
        sink = 3 / (sink + 1);
}
int burn(void)
{
    struct timespec start, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    do
        spin(), clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - start.tv_sec) * 1000000000 + now.tv_nsec - start.tv_nsec < 40000000);
    return 0;
}
int Java_Host_burn(void *environment, void *class) { return burn(); }
