/* Included by arch.h, which says what these mean: for Note [Portable probes]. SPDX-License-Identifier: MIT */
#include <signal.h>

#if defined __mips__ || defined __sparc__ || defined __alpha__ || defined __hppa__
#error "the runtime does not know how this processor's kernel lays out signals and files"
#endif

#define PP_HAS_ASSEMBLY 0
#define PP_VDSO_CLOCK "__vdso_clock_gettime"
#if !defined __riscv && !defined __loongarch__
#define PP_RESTORER NULL
#endif
#define PP_RESTORER_FLAG 0

/* Where it is unknown, a tick still has its context, but no line or symbol. */
static inline uintptr_t pp_interrupted_pc(const ucontext_t *context)
{
#if defined __i386__
    return context->uc_mcontext.gregs[REG_EIP];
#elif defined __arm__
    return context->uc_mcontext.arm_pc;
#elif defined __riscv
    return context->uc_mcontext.__gregs[0];
#elif defined __s390x__
    return context->uc_mcontext.psw.addr;
#else
    (void)context;
    return 0;
#endif
}

/* These three serve code maps, which portable probes lack. */
static inline uintptr_t pp_interrupted_stack(const ucontext_t *context)
{
    (void)context;
    return 0;
}

static inline uintptr_t pp_interrupted_link(const ucontext_t *context)
{
    (void)context;
    return 0;
}

static inline bool pp_is_slow_path(const unsigned char *start)
{
    (void)start;
    return false;
}

static inline size_t pp_signal_frame_size(void)
{
    return 8192;
}

static inline bool pp_relocates_call(uint32_t type)
{
    (void)type;
    return false;
}

static inline bool pp_lacks_thread_pointer(void)
{
    return false;
}

static inline size_t pp_thread_area_size(void)
{
    return 0;
}

static inline void pp_set_thread_area(const char *area)
{
    (void)area;
}
