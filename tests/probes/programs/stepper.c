/* Stops work() at every instruction, and unwinds from there to main. Compiled without the plugin. Prints the
 * first instructions from which that fails, and how many of those that it stopped at were in slow paths. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

int work(void);
extern char __start_stepped[], __stop_stepped[];

static struct frame {
    uintptr_t address, stack;
} caller; /* main, as it is while work() runs */
static long steps, slow_steps, faults;

static bool is_stepped(uintptr_t address)
{
    return address >= (uintptr_t)__start_stepped && address < (uintptr_t)__stop_stepped;
}

struct walk {
    uintptr_t start;
    struct frame frames[64];
    int count;
};

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *data)
{
    struct walk *walk = data;
    if (walk->count || _Unwind_GetIP(context) == walk->start)
        walk->frames[walk->count++] = (struct frame){_Unwind_GetIP(context), _Unwind_GetCFA(context)};
    return walk->count < 64 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static bool follows_branch(uintptr_t address);

static void check(uintptr_t address)
{
    struct walk walk = {.start = address};
    _Unwind_Backtrace(note_frame, &walk);
    if (!steps++)
        caller = walk.frames[1];

    bool reaches_main = false;
    for (int i = 1; i < walk.count; i++)
        reaches_main |= !memcmp(&walk.frames[i], &caller, sizeof caller);
    if (!reaches_main && faults++ < 5)
        printf("lost at stepped%+ld\n", (long)(address - (uintptr_t)__start_stepped));
    slow_steps +=
        is_stepped(address) && is_stepped(walk.frames[1].address) && follows_branch(walk.frames[1].address);
}

#ifdef __x86_64__
enum { TRAP_FLAG = 0x100 };

/* Whether a jump ends there, not a call. */
static bool follows_branch(uintptr_t address)
{
    const unsigned char *end = (const unsigned char *)address;
    return end[-6] == 0x0f || end[-5] == 0xe9 || end[-2] == 0x74 || end[-2] == 0x75 || end[-2] == 0xeb;
}

/* The processor steps by itself, through the runtime too. */
static void on_trap(int signal, siginfo_t *details, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    uintptr_t address = registers[REG_RIP];
    if (!steps && address != (uintptr_t)work)
        return;
    if (address == caller.address) {
        registers[REG_EFL] &= ~TRAP_FLAG;
        return;
    }
    check(address);
    /* A trap that is blocked would kill the process. */
    if (!memcmp((void *)address, "\x0f\x05", 2) && registers[REG_RAX] == SYS_rt_sigprocmask) {
        registers[REG_RAX] = 0;
        registers[REG_RIP] += 2;
    }
}

static void start_stepping(void)
{
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
}
#else
static const uint32_t BREAKPOINT = 0xd4200000;
static uint32_t *originals;

static bool follows_branch(uintptr_t address)
{
    return originals[(address - (uintptr_t)__start_stepped) / 4 - 1] >> 26 == 5;
}

static void put(uint32_t *place, uint32_t instruction)
{
    *place = instruction;
    __builtin___clear_cache((char *)place, (char *)(place + 1));
}

/* Every instruction of the section is a breakpoint, except the one that runs next. */
static void on_trap(int signal, siginfo_t *details, void *context)
{
    static uint32_t *previous;
    uint32_t *next = (uint32_t *)((ucontext_t *)context)->uc_mcontext.pc;
    if (previous)
        put(previous, BREAKPOINT);
    put(previous = next, originals[next - (uint32_t *)__start_stepped]);
    check((uintptr_t)next);
}

static void start_stepping(void)
{
    size_t size = __stop_stepped - __start_stepped;
    uintptr_t page = (uintptr_t)__start_stepped & -sysconf(_SC_PAGESIZE);
    originals = memcpy(malloc(size), __start_stepped, size);
    if (mprotect((void *)page, (uintptr_t)__stop_stepped - page, PROT_READ | PROT_WRITE | PROT_EXEC))
        abort();
    for (size_t i = 0; i < size / 4; i++)
        put((uint32_t *)__start_stepped + i, BREAKPOINT);
}
#endif

int main(void)
{
    puts("stepping");
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    start_stepping();
    int sum = work();
    printf("sum %d, %ld faults, %s slow paths\n", sum, faults, slow_steps >= 30 ? "with" : "without");
}
