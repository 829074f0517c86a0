/* Stacks as values. SPDX-License-Identifier: MIT */
#ifndef PP_STACKS_H
#define PP_STACKS_H

struct pp_node;

/* Makes a node of any thread the caller's context. NULL is the root. */
void pp_resume(const struct pp_node *node);

#endif
