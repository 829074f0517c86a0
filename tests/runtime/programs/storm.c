/* Three threads enter new contexts as fast as they can. A timer's handler does the same wherever it lands, and
 * the main thread forks children that go on from there. Prints the calls of go(), as the program counted them. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
static atomic_long *calls;
static atomic_int signals_left = 2000;
static void go(unsigned used, int depth);
#define STEP(n) static void f##n(unsigned used, int depth) { go(used | 1u << n, depth - 1); }
STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7)
static void (*volatile steps[])(unsigned, int) = {f0, f1, f2, f3, f4, f5, f6, f7};
static void go(unsigned used, int depth)
{
    ++*calls; /* line 19 */
    for (int n = 0; n < 8 && depth; n++)
        if (!(used >> n & 1))
            steps[n](used, depth);
}
static void arm(void) { setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 40}, NULL); }
static void on_alarm(int number)
{
    go((unsigned)number, 1);
    if (--signals_left > 0)
        arm();
}
static void *walker(void *unused)
{
    for (int round = 0; round < 20; round++)
        go(0, 5);
    return unused;
}
int main(void)
{
    pthread_t threads[3];
    sigset_t alarms;
    int failed = 0;
    calls = mmap(NULL, sizeof *calls, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    signal(SIGALRM, on_alarm);
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, walker, NULL);
    sigemptyset(&alarms);
    sigaddset(&alarms, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &alarms, NULL);
    arm();
    for (int i = 0; i < 12; i++) {
        go(0, i / 3);
        if (fork() == 0)
            go(0, 4), _exit(0);
    }
    for (int status; wait(&status) > 0;)
        failed |= status;
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    printf("%ld", (long)*calls);
    return failed != 0;
}
