/* Starts a case on QEMU's Cortex-M3, through newlib, and dumps its counts however it ends. */
#include <profplug.h>
#include <stddef.h>

enum { WRITE_CHARACTER = 3, EXIT_WITH_STATUS = 0x20, APPLICATION_EXIT = 0x20026 };

void _start(void);
extern char __stack[];

static void ask_emulator(int operation, const void *argument)
{
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;

    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void send(const char *text, size_t size, void *unused)
{
    while (size--)
        ask_emulator(WRITE_CHARACTER, text++);
}

void _exit(int status)
{
    profplug_dump(send, NULL);
    for (;;)
        ask_emulator(EXIT_WITH_STATUS, (int[]){APPLICATION_EXIT, status});
}

int __real_main(int argc, char **argv);
int __wrap_main(void) { return __real_main(1, (char *[]){"program", NULL}); }
int _getpid(void) { return 1; }
int getentropy(void *buffer, size_t size) { return -1; }
int _kill(int pid, int signal) { _exit(128 + signal); }
static void fault(void) { _exit(139); }

__attribute__((section(".vectors"), used)) static const void *const vectors[] = {__stack, _start, fault, fault};
