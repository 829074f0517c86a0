/* See Note [Calling the slow paths] and Note [No libc on the slow paths]. SPDX-License-Identifier: MIT */

.macro function name, visibility
    .globl \name
    .\visibility \name
    .type \name, %function
    .p2align 4
\name:
    .cfi_startproc
    hint 34 /* bti c */
.endm

.macro end name
    .cfi_endproc
    .size \name, . - \name
.endm

.macro save first, second, offset
    stp \first, \second, [sp, \offset]
    .cfi_rel_offset \first, \offset
    .cfi_rel_offset \second, \offset + 8
.endm

.macro restore first, second, offset
    ldp \first, \second, [sp, \offset]
    .cfi_same_value \first
    .cfi_same_value \second
.endm

/* Replaces x16 by what a C function makes of it, and returns. */
.macro finish_in_c body
    stp x29, x30, [sp, -160]!
    .cfi_adjust_cfa_offset 160
    .cfi_rel_offset x29, 0
    .cfi_rel_offset x30, 8
    mov x29, sp
    save x0, x1, 16
    save x2, x3, 32
    save x4, x5, 48
    save x6, x7, 64
    save x8, x9, 80
    save x10, x11, 96
    save x12, x13, 112
    save x14, x15, 128
    str x18, [sp, 144]
    .cfi_rel_offset x18, 144
    mov x0, x16
    bl \body
    mov x16, x0
    restore x0, x1, 16
    restore x2, x3, 32
    restore x4, x5, 48
    restore x6, x7, 64
    restore x8, x9, 80
    restore x10, x11, 96
    restore x12, x13, 112
    restore x14, x15, 128
    ldr x18, [sp, 144]
    .cfi_same_value x18
    ldp x29, x30, [sp], 160
    .cfi_adjust_cfa_offset -160
    .cfi_restore x29
    .cfi_restore x30
    ret
.endm

.macro restore_scratch
    restore x4, x5, 32
    restore x2, x3, 16
    ldp x0, x1, [sp], 48
    .cfi_adjust_cfa_offset -48
    .cfi_same_value x0
    .cfi_same_value x1
.endm

    .text

/* Searches the thread's pp_record_table first. */
function __profplug_miss, globl
    stp x0, x1, [sp, -48]!
    .cfi_adjust_cfa_offset 48
    .cfi_rel_offset x0, 0
    .cfi_rel_offset x1, 8
    save x2, x3, 16
    save x4, x5, 32
    adrp x0, :gottprel:__profplug_thread
    ldr x0, [x0, :gottprel_lo12:__profplug_thread]
    mrs x1, tpidr_el0
    add x1, x1, x0
    ldr x0, [x1]                /* the slot */
    ldr x1, [x1, 16]            /* the table */
    ldr x2, [x16]               /* the key */
    ldr w3, [x0, 4]             /* the caller */
    add w4, w3, w2
1:  ldr w5, [x1]
    and w4, w4, w5
    add w4, w4, 8
    ldr x17, [x1, x4]
    cbz x17, 2f
    ldr x5, [x17]
    cmp x5, x2
    ldr w5, [x17, 8]
    ccmp w5, w3, 0, eq
    b.ne 1b
    sub x5, x17, x0
    str w5, [x0]
    mov x16, x17
    .cfi_remember_state
    restore_scratch
    ret
    .cfi_restore_state
2:  restore_scratch
    finish_in_c pp_find_record
end __profplug_miss

function __profplug_counters, globl
    finish_in_c pp_find_counters
end __profplug_counters

function __profplug_trace, globl
    adrp x17, pp_tracing
    ldrb w17, [x17, :lo12:pp_tracing]
    cbnz w17, 1f
    ret
1:  finish_in_c pp_trace_event
end __profplug_trace

function pp_syscall, hidden
    mov x8, x0
    mov x0, x1
    mov x1, x2
    mov x2, x3
    mov x3, x4
    mov x4, x5
    mov x5, x6
    svc 0
    ret
end pp_syscall

function pp_start_bare_thread, hidden
    mov x9, x2
    mov x8, 220 /* clone */
    svc 0
    cbz x0, 1f
    ret
1:  .cfi_undefined x30
    blr x9
    mov x0, 0
    mov x8, 93 /* exit */
    svc 0
end pp_start_bare_thread

    .section .note.GNU-stack, "", %progbits
