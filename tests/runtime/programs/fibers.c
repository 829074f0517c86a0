/* One fiber, resumed by a new thread each time, that calls two functions through one pointer. */
#include <pthread.h>
#include <ucontext.h>
static ucontext_t fiber, home;
static char stack[1 << 16];
static volatile int sink;
static void even(void) { sink = 0; }
static void odd(void) { sink = 1; }
static void (*volatile both[])(void) = {even, odd};
static void body(void)
{
    for (;;) {
        for (int i = 0; i < 10; i++)
            both[i % 2]();
        swapcontext(&fiber, &home);
    }
}
static void *carrier(void *unused)
{
    swapcontext(&home, &fiber);
    even();
    return unused;
}
int main(void)
{
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&fiber, body, 0);
    for (int i = 0; i < 20; i++) {
        pthread_t thread;
        if (i % 2 == 0)
            carrier(NULL);
        else if (pthread_create(&thread, NULL, carrier, NULL) || pthread_join(thread, NULL))
            return 1;
    }
    return 0;
}
