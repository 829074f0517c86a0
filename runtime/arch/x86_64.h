/* Included by arch.h, which says what these mean. SPDX-License-Identifier: MIT */
#include <asm/prctl.h>

#define PP_HAS_ASSEMBLY 1
#define PP_VDSO_CLOCK "__vdso_clock_gettime"
#define PP_RESTORER pp_return_from_signal
#define PP_RESTORER_FLAG 0x04000000

__attribute__((visibility("hidden"))) void pp_return_from_signal(void);

static inline uintptr_t pp_interrupted_pc(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RIP];
}

static inline uintptr_t pp_interrupted_stack(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_RSP];
}

static inline uintptr_t pp_interrupted_link(const ucontext_t *context)
{
    (void)context;
    return 0;
}

/* Whether code that has an unwind table of its own is a probe's slow path: leaq 2f(%rip), %r11 and then
 * leaq -128(%rsp), %rsp. */
static inline bool pp_is_slow_path(const unsigned char *start)
{
    return start[0] == 0x4c && start[1] == 0x8d && start[2] == 0x1d && start[7] == 0x48 && start[8] == 0x8d &&
           start[9] == 0x64 && start[10] == 0x24 && start[11] == 0x80;
}

/* With AVX-512. AT_MINSIGSTKSZ adds AMX, which a program gets only if its signal stacks have room for it. */
static inline size_t pp_signal_frame_size(void)
{
    return 4096;
}

static inline bool pp_relocates_call(uint32_t type)
{
    return type == R_X86_64_JUMP_SLOT || type == R_X86_64_GLOB_DAT;
}

static inline bool pp_lacks_thread_pointer(void)
{
    uintptr_t pointer = 0;

    return !pp_syscall(SYS_arch_prctl, ARCH_GET_FS, (long)&pointer, 0, 0, 0, 0) && !pointer;
}

/* The variables lie below the pointer. Above it are a word that points to itself, and the stack guard. */
enum { PP_THREAD_AREA_HEAD = 128 };

static inline size_t pp_thread_area_size(void)
{
    long offset = 0;

    __asm__("movq __profplug_thread@gottpoff(%%rip), %0" : "=r"(offset));
    return PP_THREAD_AREA_HEAD - (offset & -PP_THREAD_AREA_HEAD);
}

static inline void pp_set_thread_area(char *area)
{
    char *pointer = area + pp_thread_area_size() - PP_THREAD_AREA_HEAD;

    *(char **)pointer = pointer;
    pp_syscall(SYS_arch_prctl, ARCH_SET_FS, (long)pointer, 0, 0, 0, 0);
}
