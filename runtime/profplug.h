/* profplug: manual cost centres, deferred work, pools and test labels, for C and C++.
 * SPDX-License-Identifier: MIT
 *
 * Without the plugin, which defines __PROFPLUG__, everything here compiles to nothing and needs no library.
 */
#ifndef PROFPLUG_H
#define PROFPLUG_H

/* A captured stack of centres. It is a plain value, good on any thread until the process ends. */
typedef const struct profplug_context *profplug_stack;

#ifdef __PROFPLUG__

#ifdef __cplusplus
extern "C" {
#endif

/* The current stack, for PROFPLUG_RESUME. */
profplug_stack profplug_capture(void) __attribute__((__nothrow__));

/* Writes the current stack of centres to a descriptor. Safe in a signal handler. */
void profplug_print_stack(int fd) __attribute__((__nothrow__));

/* Labels the whole process's coverage from here on. NULL goes back to PROFPLUG_TEST. */
void profplug_test(const char *label) __attribute__((__nothrow__));

/* Tells GCC that a block is not read, so that it does not warn of one that is uninitialised. */
#ifdef __clang__
#define PROFPLUG_UNREAD_ __attribute__((__nothrow__))
#else
#define PROFPLUG_UNREAD_ __attribute__((__nothrow__, __access__(__none__, 2)))
#endif

/* The program's own allocator handed out a block, took one back, or took back all. A pool is known by the
 * text of its name, and is counted apart from malloc. */
void profplug_pool_alloc(const char *pool, const void *pointer, __SIZE_TYPE__ size) PROFPLUG_UNREAD_;
void profplug_pool_free(const char *pool, const void *pointer) PROFPLUG_UNREAD_;
void profplug_pool_clear(const char *pool) __attribute__((__nothrow__));

/* The plugin replaces these three; no library defines them. */
char __profplug_scc(const char *label) __attribute__((__nothrow__));
char __profplug_scc_resume(profplug_stack stack) __attribute__((__nothrow__));
void __profplug_scc_end(char *scope) __attribute__((__nothrow__));

#ifdef __cplusplus
}
#endif

#define PROFPLUG_PASTE_(a, b) a##b
#define PROFPLUG_NAME_(n) PROFPLUG_PASTE_(profplug_scope_, n)
#define PROFPLUG_NUMBERED_(n, begin)                                                                         \
    __extension__ char PROFPLUG_NAME_(n) __attribute__((__cleanup__(__profplug_scc_end), __unused__)) = begin

/* Under -pedantic, Clang 22 warns of __COUNTER__. No pragma stops that inside a macro's argument, where
 * expressions often stand; but each of those has a block of its own, so its line is number enough. */
#if defined __clang__ && __clang_major__ >= 22
/* clang-format off */
#define PROFPLUG_SCOPE_(begin) \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"") \
    __extension__ char PROFPLUG_NAME_(__COUNTER__) _Pragma("clang diagnostic pop") \
    __attribute__((__cleanup__(__profplug_scc_end), __unused__)) = begin
/* clang-format on */
#define PROFPLUG_INNER_NUMBER_ __LINE__
#else
#define PROFPLUG_SCOPE_(begin) PROFPLUG_NUMBERED_(__COUNTER__, begin)
#define PROFPLUG_INNER_NUMBER_ __COUNTER__
#endif

/* A centre from here to the end of the enclosing block. The label is a string literal. */
#define PROFPLUG_SCC(label) PROFPLUG_SCOPE_(__profplug_scc("" label))

/* A centre around an expression; yields its value. */
#define PROFPLUG_SCC_EXPR(label, expression)                                                                 \
    __extension__({                                                                                          \
        PROFPLUG_NUMBERED_(PROFPLUG_INNER_NUMBER_, __profplug_scc("" label));                                \
        (expression);                                                                                        \
    })

/* To the end of the enclosing block, costs go under a captured stack. */
#define PROFPLUG_RESUME(stack) PROFPLUG_SCOPE_(__profplug_scc_resume(stack))

/* Before a function's definition: always a centre, a centre under another name, never a centre. */
#ifdef __clang__
#define PROFPLUG_MARK_(text) __attribute__((__annotate__("profplug:" text)))
#else
#define PROFPLUG_MARK_(text) __attribute__((__profplug__(text)))
#endif
#define PROFPLUG_CENTRE PROFPLUG_MARK_("centre")
#define PROFPLUG_CENTRE_AS(label) PROFPLUG_MARK_("as:" label)
#define PROFPLUG_SKIP PROFPLUG_MARK_("skip")

#else

#define profplug_capture() ((profplug_stack)0)
#define profplug_print_stack(fd) ((void)(fd))
#define profplug_test(label) ((void)(label))
#define profplug_pool_alloc(pool, pointer, size) ((void)(pool), (void)(pointer), (void)(size))
#define profplug_pool_free(pool, pointer) ((void)(pool), (void)(pointer))
#define profplug_pool_clear(pool) ((void)(pool))
#define PROFPLUG_SCC(label) ((void)0)
#define PROFPLUG_SCC_EXPR(label, expression) (expression)
#define PROFPLUG_RESUME(stack) ((void)(stack))
#define PROFPLUG_CENTRE
#define PROFPLUG_CENTRE_AS(label)
#define PROFPLUG_SKIP

#endif
#endif
