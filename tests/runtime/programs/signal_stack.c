/* signal_stack SIZE: works with a signal stack of that size, and says whether anything ran on it. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int burn(void);
int main(int argc, char **argv)
{
    static char stack[65536], zeros[65536];
    if (sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = atoi(argv[1])}, NULL))
        return puts("unused"), 0;
    burn();
    puts(memcmp(stack, zeros, sizeof stack) ? "used" : "unused");
}
