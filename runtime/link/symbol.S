/* Defines PP_ANCHOR_SYMBOL, which is no name that C can spell. SPDX-License-Identifier: MIT */
#ifdef __x86_64__
#include <cet.h>
#endif

    .section .rodata
    .globl "profplug_runtime_missing__link_with_-lprofplug"
    .type "profplug_runtime_missing__link_with_-lprofplug", %object
    .size "profplug_runtime_missing__link_with_-lprofplug", 1
"profplug_runtime_missing__link_with_-lprofplug":
    .byte 0

    .section .note.GNU-stack, "", %progbits
