/* See Note [Calling the slow paths] and Note [No libc on the slow paths]. SPDX-License-Identifier: MIT */
#include <cet.h>

.macro function name, visibility
    .globl \name
    .\visibility \name
    .type \name, @function
    .p2align 4
\name:
    .cfi_startproc
    _CET_ENDBR
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro save registers:vararg
    .irp register, \registers
    push %\register
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset %\register, 0
    .endr
.endm

.macro restore registers:vararg
    .irp register, \registers
    pop %\register
    .cfi_adjust_cfa_offset -8
    .cfi_same_value %\register
    .endr
.endm

/* Replaces the argument by what a C function makes of it, and returns. */
.macro finish_in_c body
    save rbp
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .set .Lbelow, 0
    .irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
    push %\register
    .set .Lbelow, .Lbelow + 8
    .cfi_rel_offset %\register, -.Lbelow
    .endr
    and $-16, %rsp
    mov 16(%rbp), %rdi
    call \body
    mov %rax, 16(%rbp)
    lea -72(%rbp), %rsp
    .irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
    pop %\register
    .cfi_same_value %\register
    .endr
    .cfi_def_cfa_register %rsp
    restore rbp
    ret
.endm

    .text

/* Searches the thread's pp_record_table first. */
function __profplug_miss, globl
    save rax, rcx, rdx, rsi, rdi, r8
    mov __profplug_thread@gottpoff(%rip), %rcx
    mov 56(%rsp), %rdi
    mov %fs:(%rcx), %rdx        /* the slot */
    mov %fs:16(%rcx), %rcx      /* the table */
    mov (%rdi), %rdi            /* the key */
    mov 4(%rdx), %r8d           /* the caller */
    lea (%r8,%rdi), %esi
1:  and (%rcx), %esi
    mov 8(%rcx,%rsi), %rax
    add $8, %esi
    test %rax, %rax
    jz 2f
    cmp (%rax), %rdi
    jne 1b
    cmp 8(%rax), %r8d
    jne 1b
    mov %rax, 56(%rsp)
    sub %rdx, %rax
    mov %eax, (%rdx)
    .cfi_remember_state
    restore r8, rdi, rsi, rdx, rcx, rax
    ret
    .cfi_restore_state
2:  restore r8, rdi, rsi, rdx, rcx, rax
    finish_in_c pp_find_record
end __profplug_miss

function __profplug_counters, globl
    finish_in_c pp_find_counters
end __profplug_counters

function __profplug_trace, globl
    cmpb $0, pp_tracing(%rip)
    jne 1f
    ret
1:  finish_in_c pp_trace_event
end __profplug_trace

function pp_syscall, hidden
    mov %rdi, %rax
    mov %rsi, %rdi
    mov %rdx, %rsi
    mov %rcx, %rdx
    mov %r8, %r10
    mov %r9, %r8
    mov 8(%rsp), %r9
    syscall
    ret
end pp_syscall

function pp_start_bare_thread, hidden
    mov %rdx, %r9
    mov $56, %eax /* clone */
    syscall
    test %rax, %rax
    jz 1f
    ret
1:  .cfi_undefined %rip
    call *%r9
    xor %edi, %edi
    mov $60, %eax /* exit */
    syscall
end pp_start_bare_thread

/* A register that a signal's frame holds, at an index of mcontext_t's gregs. The stack pointer is at the
 * ucontext_t. The bytes are DW_CFA_expression, and DW_OP_breg7 with a two-byte offset. */
#define GREGS 40
#define FROM_STACK_POINTER(index) 0x77, 0x80 | ((GREGS + 8 * index) & 0x7f), (GREGS + 8 * index) >> 7
#define INTERRUPTED(dwarf_number, index) .cfi_escape 0x10, dwarf_number, 3, FROM_STACK_POINTER(index)

/* Unwinders look up the byte before a return address, so the table starts one early. */
    .cfi_startproc simple
    .cfi_signal_frame
    .cfi_escape 0x0f, 4, FROM_STACK_POINTER(15), 0x06 /* DW_CFA_def_cfa_expression, ending in DW_OP_deref */
    INTERRUPTED(8, 0) /* r8 */
    INTERRUPTED(9, 1) /* r9 */
    INTERRUPTED(10, 2) /* r10 */
    INTERRUPTED(11, 3) /* r11 */
    INTERRUPTED(12, 4) /* r12 */
    INTERRUPTED(13, 5) /* r13 */
    INTERRUPTED(14, 6) /* r14 */
    INTERRUPTED(15, 7) /* r15 */
    INTERRUPTED(5, 8) /* rdi */
    INTERRUPTED(4, 9) /* rsi */
    INTERRUPTED(6, 10) /* rbp */
    INTERRUPTED(3, 11) /* rbx */
    INTERRUPTED(1, 12) /* rdx */
    INTERRUPTED(0, 13) /* rax */
    INTERRUPTED(2, 14) /* rcx */
    INTERRUPTED(7, 15) /* rsp */
    INTERRUPTED(16, 16) /* rip */
    nop
    .globl pp_return_from_signal
    .hidden pp_return_from_signal
    .type pp_return_from_signal, @function
pp_return_from_signal:
    movq $15, %rax
    syscall
end pp_return_from_signal

    .section .note.GNU-stack, "", @progbits
