/* Runs work() as often as the first argument says. */
#include <stdlib.h>
static volatile int sink;
static void work(int i)
{
    if (i % 2)
        sink = 1; /* line 7 */
}
int main(int argc, char **argv)
{
    for (int i = 0; i < (argc > 1 ? atoi(argv[1]) : 4); i++)
        work(i);
    free(malloc(sink + 99));
    return 0;
}
