#include <profplug.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
static _Thread_local volatile int sink;
static void *shared(void *unused)
{
    sink = 1; /* line 8: first, second, child */
    return unused;
}
int main(void)
{
    pthread_t thread;
    sink = 2; /* line 14: the variable's label */
    profplug_test("first");
    shared(NULL); /* line 16 */
    profplug_test("second");
    pthread_create(&thread, NULL, shared, NULL);
    pthread_join(thread, NULL);
    profplug_test("child");
    if (fork() == 0)
        _exit(shared(NULL) != NULL);
    wait(NULL);
    profplug_test(NULL);
    sink = 3; /* line 25: the variable's label */
    profplug_test("last");
    sink = 4; /* line 27 */
    _exit(0);
}
