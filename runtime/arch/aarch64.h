/* Included by arch.h, which says what these mean. SPDX-License-Identifier: MIT */

#ifndef AT_MINSIGSTKSZ
#define AT_MINSIGSTKSZ 51
#endif

#define PP_HAS_ASSEMBLY 1
#define PP_VDSO_CLOCK "__kernel_clock_gettime"
#define PP_RESTORER NULL
#define PP_RESTORER_FLAG 0

static inline uintptr_t pp_interrupted_pc(const ucontext_t *context)
{
    return context->uc_mcontext.pc;
}

static inline size_t pp_signal_frame_size(void)
{
    enum { WITHOUT_SVE = 5120 };

    return getauxval(AT_MINSIGSTKSZ) > WITHOUT_SVE ? getauxval(AT_MINSIGSTKSZ) : WITHOUT_SVE;
}

static inline uintptr_t pp_interrupted_stack(const ucontext_t *context)
{
    return context->uc_mcontext.sp;
}

static inline uintptr_t pp_interrupted_link(const ucontext_t *context)
{
    return context->uc_mcontext.regs[30];
}

/* Whether code that has an unwind table of its own is a probe's slow path: stp x17, x30, [sp, #-16]! */
static inline bool pp_is_slow_path(const unsigned char *start)
{
    return *(const uint32_t *)start == 0xa9bf7bf1;
}

static inline bool pp_relocates_call(uint32_t type)
{
    return type == R_AARCH64_JUMP_SLOT || type == R_AARCH64_GLOB_DAT;
}

static inline bool pp_lacks_thread_pointer(void)
{
    uintptr_t pointer = 0;

    __asm__ volatile("mrs %0, tpidr_el0" : "=r"(pointer));
    return !pointer;
}

/* The variables lie above the pointer. */
static inline size_t pp_thread_area_size(void)
{
    enum { ROOM_FOR_VARIABLE = 128 };
    size_t offset = 0;

    __asm__("adrp %0, :gottprel:__profplug_thread\nldr %0, [%0, :gottprel_lo12:__profplug_thread]"
            : "=r"(offset));
    return offset + ROOM_FOR_VARIABLE;
}

static inline void pp_set_thread_area(char *area)
{
    __asm__ volatile("msr tpidr_el0, %0" : : "r"(area) : "memory");
}
