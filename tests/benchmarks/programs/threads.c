/* Each of N threads does the same work in the same hot code. */
#include <pthread.h>
#include <stdlib.h>

__attribute__((noinline)) static unsigned long step(unsigned long n)
{
    if (n % 2)
        return 3 * n + 1;
    return n / 2;
}

static void *work(void *unused)
{
    unsigned long steps = 0;
    for (unsigned long start = 1; start < 1000000; start++)
        for (unsigned long n = start; n != 1; n = step(n))
            steps++;
    return (char *)unused + steps;
}

int main(int argc, char **argv)
{
    pthread_t threads[8];
    int count = argc > 1 ? atoi(argv[1]) : 1;
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}
