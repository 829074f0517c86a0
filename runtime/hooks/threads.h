/* Starts each thread under the stack that made it. SPDX-License-Identifier: MIT */
#ifndef PP_HOOKS_THREADS_H
#define PP_HOOKS_THREADS_H

struct pp_birth {
    struct pp_birth *next_free;
    const struct pp_node *stack;
    void (*function)(void);
    void *argument;
};

/* What the new thread needs. NULL if there are no centres, or no memory: then start it as it is. */
struct pp_birth *pp_prepare_birth(void (*function)(void), void *argument);
void pp_cancel_birth(struct pp_birth *birth);

/* In the new thread. Returns a copy, and frees the original. */
struct pp_birth pp_complete_birth(struct pp_birth *birth);

#endif
