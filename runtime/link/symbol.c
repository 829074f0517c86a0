/* Defines PP_ANCHOR_SYMBOL, whose name is none of C's. SPDX-License-Identifier: MIT */
#include "core/format/abi.h"

#define QUOTED "\"" PP_ANCHOR_SYMBOL "\""

__asm__(".pushsection .rodata\n"
        ".globl " QUOTED "\n"
        ".type " QUOTED ", %object\n"
        ".size " QUOTED ", 1\n" QUOTED ":\n"
        ".byte 0\n"
        ".popsection\n");
