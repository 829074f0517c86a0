/* Prints all that a program can see of its signals, descriptors, threads and floating point, around the slow
 * paths, ticks and a stack overflow. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
static sigjmp_buf back;
static volatile double half = 0.5;
static volatile int forever = 1;
__attribute__((noinline)) static double blend(double a, double b, double c, long double d, long e, long f)
{
    return a * 2 + b * 3 + c * 5 + (double)d * 7 + (double)(e - f);
}
static int count_entries(const char *path)
{
    DIR *folder = opendir(path);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}
static void show(void)
{
    sigset_t blocked, pending;
    stack_t alternate;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    sigpending(&pending);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0)
            printf("%d%d%d ", action.sa_handler == SIG_DFL, sigismember(&blocked, number), sigismember(&pending, number));
    }
    sigaltstack(NULL, &alternate);
    printf("\n%d %d %d %d %d %d\n", alternate.ss_flags, count_entries("/proc/self/fd"), count_entries("/proc/self/task"),
           fegetround(), fetestexcept(FE_ALL_EXCEPT), dlerror() != NULL);
}
static void burn(void)
{
    for (clock_t until = clock() + CLOCKS_PER_SEC / 20; clock() < until;)
        ;
}
static void recovered(int number) { siglongjmp(back, number); }
static int overflow(int depth)
{
    volatile char room[200] = {0};
    return forever ? overflow(depth + 1) + room[depth % 200] : 0;
}
int main(void)
{
    static char stack[1 << 16];
    struct rlimit space = {200 << 20, 200 << 20};
    sigset_t all;
    show();
    fesetround(FE_UPWARD);
    printf("%a\n", blend(half, half * 3, half * 5, half * 7, 11, 13));
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = recovered, .sa_flags = SA_ONSTACK}, NULL);
    if (sigsetjmp(back, 1) == 0)
        overflow(0);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    burn();
    show();
    setrlimit(RLIMIT_AS, &space);
    printf("%d\n", (half = malloc(100 << 20) != NULL) > 0);
    return 0;
}
