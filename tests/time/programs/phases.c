/* With an argument, alternates short computations with waits that no tick may interrupt. Without, spends a
 * fifth of a second in the kernel and as much in user mode. */
#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>
static char buffer[1 << 22];
static volatile long sink;
__attribute__((noinline)) void compute(long rounds) { for (long i = 0; i < rounds; i++) sink += i; }
__attribute__((noinline)) void in_user_mode(clock_t until) { while (clock() < until) compute(1000000); }
__attribute__((noinline)) void in_kernel(int file, clock_t until)
{
    while (clock() < until)
        sink = read(file, buffer, sizeof buffer);
}
int main(int argc, char **argv)
{
    int zeros = open("/dev/zero", O_RDONLY);
    for (int i = 0; argc > 1 && i < 3000; i++) {
        compute(i * 30);
        if (nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL) || (i % 100 == 0 && poll(NULL, 0, 1)))
            return 1;
    }
    for (int i = 0; argc == 1 && i < 2; i++) {
        in_kernel(zeros, clock() + CLOCKS_PER_SEC / 10);
        in_user_mode(clock() + CLOCKS_PER_SEC / 10);
    }
}
