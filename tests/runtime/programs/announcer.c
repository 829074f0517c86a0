/* Forks and starts threads until it is killed. Each step is announced, by one byte, after it is done. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
static volatile int sink;
static void step(void)
{
    sink = 1; /* line 8 */
}
static void *steps(void *unused)
{
    for (int i = 0; i < 10; i++) {
        step();
        if (write(1, ".", 1) != 1)
            _exit(1);
    }
    return unused;
}
int main(void)
{
    for (;;) {
        pthread_t threads[2];
        for (int i = 0; i < 2; i++)
            pthread_create(&threads[i], NULL, steps, NULL);
        pid_t child = fork();
        steps(NULL);
        if (child == 0)
            _exit(0);
        for (int i = 0; i < 2; i++)
            pthread_join(threads[i], NULL);
        waitpid(child, NULL, 0);
    }
}
