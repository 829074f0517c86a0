/* Takes the runtime down most of its paths, and prints what it must not change. Calls leaf() 13 times. */
#include <errno.h>
#include <profplug.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
static void leaf(void)
{
    free(malloc(10)); /* line 14 */
}
static void in_child(void) { leaf(); }
static void after_child(void) { leaf(); }
static void *in_thread(void *unused)
{
    for (int i = 0; i < 5; i++)
        leaf();
    return unused;
}
int main(void)
{
    static char long_label[100000]; /* makes the file grow */
    sigset_t mask;
    pthread_t thread;
    int status = -1;

    sigemptyset(&mask), sigaddset(&mask, SIGUSR1), sigprocmask(SIG_SETMASK, &mask, NULL);
    errno = EDOM;
    leaf();
    profplug_test(memset(long_label, 'x', sizeof long_label - 1));
    printf("errno %d\n", errno == EDOM), fflush(stdout);
    for (int i = 0; i < 2; i++)
        pthread_create(&thread, NULL, in_thread, NULL), pthread_join(thread, NULL);
    if (fork() == 0)
        in_child(), exit(3);
    wait(&status);
    after_child();
    for (clock_t end = clock() + CLOCKS_PER_SEC / 200; clock() < end;)
        continue;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    printf("child %d, mask %d %d\n", WEXITSTATUS(status), sigismember(&mask, SIGUSR1), sigismember(&mask, SIGTERM));
}
