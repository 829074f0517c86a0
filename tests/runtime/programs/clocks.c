/* Touches 3000 pages, then 1000; burns CPU time; and waits in a thread. */
#include <pthread.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#define TOUCH(pages)                                                                                         \
    long size = sysconf(_SC_PAGESIZE);                                                                       \
    volatile char *at = mmap(NULL, pages * size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);            \
    madvise((void *)at, pages * size, MADV_NOHUGEPAGE);                                                      \
    for (long i = 0; i < pages; i++)                                                                         \
        at[i * size] = 1
static void many(void) { TOUCH(3000); }
static void few(void) { TOUCH(1000); }
static void burn(void)
{
    for (clock_t until = clock() + CLOCKS_PER_SEC / 5; clock() < until;)
        ;
}
static void *nap(void *unused)
{
    if (nanosleep(&(struct timespec){.tv_nsec = 400000000}, NULL))
        _exit(1);
    return unused;
}
int main(void)
{
    pthread_t thread;
    many();
    few();
    burn();
    pthread_create(&thread, NULL, nap, NULL);
    pthread_exit(NULL);
}
