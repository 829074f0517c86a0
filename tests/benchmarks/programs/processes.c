/* A small test. With "fork" it forks 1,000 times; with a program's path it runs that 1,000 times. */
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int sum;

static void check(int n) { sum += n > 2 ? n : 1; }

int main(int argc, char **argv)
{
    for (int i = 0; i < 5; i++)
        check(i);
    for (int i = 0; argc > 1 && i < 1000; i++) {
        if (fork() == 0) {
            if (strcmp(argv[1], "fork") != 0)
                execl(argv[1], argv[1], (char *)NULL);
            check(i);
            return 0;
        }
        wait(NULL);
    }
}
