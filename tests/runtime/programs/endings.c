/* Works three times, then ends or forks in the way named. A child works five times more. */
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#define IS(name) (strcmp(argv[1], name) == 0)
static volatile int sink;
static char stack[1 << 16];
static void work(int times)
{
    while (times--)
        sink = 1; /* line 18 */
}
static int child(void *unused)
{
    work(5);
    return unused != NULL;
}
static void last_words(void) { work(1); }
int main(int argc, char **argv)
{
    char *again[] = {argv[0], "return", NULL};
    pid_t pid = -1;
    work(3);
    if (argc < 2 || IS("return")) return 0;
    if (IS("exit")) exit(7);
    if (IS("_exit")) _exit(7);
    if (IS("_Exit")) _Exit(7);
    if (IS("exit_group")) syscall(SYS_exit_group, 7);
    if (IS("quick_exit")) at_quick_exit(last_words), quick_exit(7);
    if (IS("abort")) abort();
    if (IS("kill")) raise(SIGKILL);
    if (IS("segv")) *(volatile int *)8 = 0;
    if (IS("failed_exec")) execl("./absent", "absent", NULL), raise(SIGTERM);
    if (IS("execl")) execl(argv[0], argv[0], "return", NULL);
    if (IS("execle")) execle(argv[0], argv[0], "return", NULL, environ);
    if (IS("execlp")) execlp(argv[0], argv[0], "return", NULL);
    if (IS("execvp")) execvp(argv[0], again);
    if (IS("daemon")) return daemon(0, 1) || child(NULL);
    if (IS("spawn")) posix_spawn(&pid, argv[0], NULL, NULL, again, environ);
    if (IS("fork")) pid = fork();
    if (IS("no_descriptors")) setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 64}), pid = fork();
    if (IS("_Fork")) pid = _Fork();
    if (IS("syscall")) pid = syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
    if (IS("clone")) pid = clone(child, stack + sizeof stack, SIGCHLD, NULL);
    if (pid == 0) _exit(child(NULL));
    int status = 1;
    waitpid(pid, &status, 0);
    return status != 0;
}
