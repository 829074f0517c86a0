/* Adds up rows: the arithmetic of Note [Settling]. SPDX-License-Identifier: MIT */
#ifndef PP_MERGE_H
#define PP_MERGE_H

#include "runtime/base/memory.h"
#include "runtime/storage/rows.h"

/* Turns the rows of a live or totals file into as few rows of a totals file as say the same. The input is
 * not trusted. False if it is damaged, if memory ran out, or if the folder lacks a description that is
 * needed. The result lives in the arena. */
bool pp_merge_rows(int folder, struct pp_arena *arena, struct pp_rows input, struct pp_rows *output);

#endif
