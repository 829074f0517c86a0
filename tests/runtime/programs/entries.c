/* Calls the runtime's x86-64 entries as probes do. Compiled without the plugin. */
#define _GNU_SOURCE
#include "core/format/abi.h"
#include "core/format/description_format.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

enum { TRAP_FLAG = 0x100, COUNTERS = 2000000 };

void __profplug_register(const struct pp_module *);
void __profplug_miss(void), __profplug_counters(void), __profplug_trace(void);
extern __thread struct pp_thread_head __profplug_thread;

/* call_entry(entry, argument, flags) gives each scratch register 1000 plus its DWARF number. */
void *call_entry(void (*entry)(void), const void *argument, long flags);
extern char after_entry[];
__asm__(".text\ncall_entry: .cfi_startproc\n"
        "push %rdi\n.cfi_adjust_cfa_offset 8\npush %rsi\n.cfi_adjust_cfa_offset 8\n"
        "push %rdx\nmov $1000, %eax\nmov $1001, %edx\nmov $1002, %ecx\nmov $1004, %esi\nmov $1005, %edi\n"
        "mov $1008, %r8d\nmov $1009, %r9d\nmov $1010, %r10d\nmov $1011, %r11d\npopf\ncall *8(%rsp)\n"
        "after_entry: pop %rax\n.cfi_adjust_cfa_offset -8\npop %rdi\n.cfi_adjust_cfa_offset -8\nret\n.cfi_endproc");

static long steps, faults;
static int found;

static _Unwind_Reason_Code inspect(struct _Unwind_Context *frame, void *main_function)
{
    static const int scratch[] = {0, 1, 2, 4, 5, 8, 9, 10, 11};

    if (_Unwind_GetIP(frame) == (uintptr_t)after_entry)
        for (int i = 0; i < 9; i++)
            faults += _Unwind_GetGR(frame, scratch[i]) != 1000u + scratch[i];
    found |= _Unwind_GetRegionStart(frame) == (uintptr_t)main_function;
    return found ? _URC_END_OF_STACK : _URC_NO_REASON;
}

int main(int argc, char **argv);

static void on_trap(int number, siginfo_t *details, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    char *pc = (char *)registers[REG_RIP];

    steps++, found = 0;
    _Unwind_Backtrace(inspect, main);
    faults += !found;
    if (pc == after_entry)
        registers[REG_EFL] &= ~TRAP_FLAG;
    /* A trap that is blocked would kill the process. */
    if (!memcmp(pc, "\x0f\x05", 2) && registers[REG_RAX] == SYS_rt_sigprocmask)
        registers[REG_RAX] = 0, registers[REG_RIP] += 2;
}

static void step_out(int number)
{
    __builtin_ia32_writeeflags_u64(__builtin_ia32_readeflags_u64() | TRAP_FLAG);
}

static void report(const char *what, long least)
{
    printf("%s: %ld faults%s\n", what, faults, steps >= least ? "" : ", too few steps");
    steps = faults = 0;
}

int main(int argc, char **argv)
{
    static struct pp_description_header unit = {.magic = PP_DESCRIPTION_MAGIC, .size = sizeof unit, .id = 77};
    static struct pp_unit_state state = {.description = &unit};
    static struct {
        struct pp_shape shape;
        struct pp_shape_path path;
    } shape = {{12345, 1, 0}};
    struct {
        void *handler;
        long flags;
        void *restorer;
        long mask;
    } action;

    unit.counters = argc > 1 ? COUNTERS : 1;
    unit.flags = PP_UNIT_CENTRES | PP_UNIT_TRACE;
    __profplug_register(&(struct pp_module){NULL, (char *)&unit, (char *)(&unit + 1)});
    if (argc > 1) {
        setrlimit(RLIMIT_AS, &(struct rlimit){0, 0});
        uint64_t *counters = call_entry(__profplug_counters, &state, 0);
        counters[0]++, counters[COUNTERS - 1]++;
        return 0;
    }

    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    _Unwind_Backtrace(inspect, main);
    call_entry(__profplug_miss, &shape, TRAP_FLAG), report("new record", 100);
    call_entry(__profplug_trace, __profplug_thread.current, TRAP_FLAG), report("trace", 50);
    /* From a slot that knows its node, the second look-up ends in the table. */
    ((void *(*)(void))dlsym(RTLD_DEFAULT, "profplug_capture"))();
    call_entry(__profplug_miss, &shape, TRAP_FLAG), report("known record", 25);
    call_entry(__profplug_counters, &state, TRAP_FLAG), report("counters", 100);

    syscall(SYS_rt_sigaction, 32, NULL, &action, 8);
    action.handler = step_out, action.mask = 0;
    syscall(SYS_rt_sigaction, SIGUSR1, &action, NULL, 8);
    raise(SIGUSR1), report("return from a signal", 2);
}
