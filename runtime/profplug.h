/* profplug: manual cost centres, deferred work, pools, test labels and dumps, for C and C++.
 * SPDX-License-Identifier: MIT
 *
 * Without the plugin, which defines __PROFPLUG__, everything here compiles to nothing and needs no library.
 */
#ifndef PROFPLUG_H
#define PROFPLUG_H

/* A captured stack of centres. It is a plain value, good on any thread until the process ends. */
typedef const struct profplug_context *profplug_stack;

/* Takes one line of a dump, which ends with a line feed and no NUL. */
typedef void profplug_writer(const char *text, __SIZE_TYPE__ size, void *context);

#ifdef __cplusplus
extern "C" {
#endif

#if defined __PROFPLUG__ && !defined __PROFPLUG_FREESTANDING__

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

#else

#define profplug_capture() ((profplug_stack)0)
#define profplug_print_stack(fd) ((void)(fd))
#define profplug_test(label) ((void)(label))
#define profplug_pool_alloc(pool, pointer, size) ((void)(pool), (void)(pointer), (void)(size))
#define profplug_pool_free(pool, pointer) ((void)(pool), (void)(pointer))
#define profplug_pool_clear(pool) ((void)(pool))
#define PROFPLUG_RESUME(stack) ((void)(stack))

#endif

#ifdef __PROFPLUG_FREESTANDING__

/* All the runtime that freestanding code has. It calls nothing, not even a compiler's helper for 64-bit
 * numbers. The plugin leaves it unmeasured. core/format/dump_format.h describes what it reads and writes. */

#ifdef __cplusplus
#define PROFPLUG_CAST_(type, value) static_cast<type>(value)
#else
#define PROFPLUG_CAST_(type, value) ((type)(value))
#endif

#ifdef __clang__
#define PROFPLUG_SMALL_ static __inline__ __attribute__((__noinline__, __minsize__, __unused__))
#else
#define PROFPLUG_SMALL_ static __inline__ __attribute__((__cold__))
#endif

struct __profplug_unit {
    const volatile void *counts;
    __UINT32_TYPE__ id_high, id_low, words, flags;
};

extern const struct __profplug_unit __start_profplug_index[] __attribute__((__visibility__("hidden")));
extern const struct __profplug_unit __stop_profplug_index[] __attribute__((__visibility__("hidden")));

extern __UINT32_TYPE__ __profplug_dumps __attribute__((__visibility__("hidden")));
__attribute__((__weak__)) __UINT32_TYPE__ __profplug_dumps;

struct __profplug_line {
    profplug_writer *writer;
    void *context;
    __UINT32_TYPE__ crc;
    unsigned size;
    char text[80];
};

PROFPLUG_SMALL_ void __profplug_put(struct __profplug_line *line, char letter)
{
    int bit;

    line->text[line->size++] = letter;
    line->crc ^= PROFPLUG_CAST_(unsigned char, letter);
    for (bit = 0; bit < 8; bit++)
        line->crc = line->crc >> 1 ^ (line->crc & 1 ? 0xedb88320U : 0);
}

/* Ends the sentence in progress, if any, and starts one with `words`. */
PROFPLUG_SMALL_ void __profplug_sentence(struct __profplug_line *line, const char *words)
{
    const char *tag = "@profplug";

    if (line->size) {
        line->text[line->size] = ';';
        line->text[line->size + 1] = '\n';
        line->writer(line->text, line->size + 2, line->context);
    }
    for (line->size = 0; *tag; tag++)
        line->text[line->size++] = *tag;
    while (*words)
        __profplug_put(line, *words++);
}

PROFPLUG_SMALL_ void __profplug_number(struct __profplug_line *line, __UINT32_TYPE__ high,
                                       __UINT32_TYPE__ low)
{
    __UINT32_TYPE__ so_far = 0;
    int digits;

    if (line->size > sizeof line->text - sizeof " 0123456789abcdef;")
        __profplug_sentence(line, "");
    __profplug_put(line, ' ');
    for (digits = 16; digits--; high = high << 4 | low >> 28, low <<= 4)
        if ((so_far |= high >> 28) || !digits)
            __profplug_put(line, "0123456789abcdef"[high >> 28]);
}

/* Passes all counts since the start to `writer`, as lines of ASCII for profreport. It clears nothing. */
PROFPLUG_SMALL_ void profplug_dump(profplug_writer *writer, void *context)
{
    const struct __profplug_unit *unit;
    struct __profplug_line line;

    line.writer = writer;
    line.context = context;
    line.crc = 0xffffffffU;
    line.size = 0;
    __profplug_sentence(&line, " begin 1");
    __profplug_number(&line, 0, ++__profplug_dumps);
    for (unit = __start_profplug_index; unit != __stop_profplug_index; unit++) {
        const volatile __UINT64_TYPE__ *words =
            PROFPLUG_CAST_(const volatile __UINT64_TYPE__ *, unit->counts);
        const volatile unsigned char *flags = PROFPLUG_CAST_(const volatile unsigned char *, unit->counts);
        __UINT32_TYPE__ i;

        __profplug_sentence(&line, " unit");
        __profplug_number(&line, unit->id_high, unit->id_low);
        for (i = 0; i < unit->words + unit->flags; i++) {
            __UINT64_TYPE__ count = i < unit->words ? words[i] : flags[i + 7 * unit->words];

            __profplug_number(&line, PROFPLUG_CAST_(__UINT32_TYPE__, count >> 32),
                              PROFPLUG_CAST_(__UINT32_TYPE__, count));
        }
    }
    __profplug_sentence(&line, " end");
    __profplug_number(&line, 0, ~line.crc);
    __profplug_sentence(&line, "");
}

#else

#define profplug_dump(writer, context) ((void)(writer), (void)(context))

#endif

#ifdef __PROFPLUG__

/* The plugin replaces these three; no library defines them. */
char __profplug_scc(const char *label) __attribute__((__nothrow__));
char __profplug_scc_resume(profplug_stack stack) __attribute__((__nothrow__));
void __profplug_scc_end(char *scope) __attribute__((__nothrow__));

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
#ifndef __PROFPLUG_FREESTANDING__
#define PROFPLUG_RESUME(stack) PROFPLUG_SCOPE_(__profplug_scc_resume(stack))
#endif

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

#define PROFPLUG_SCC(label) ((void)0)
#define PROFPLUG_SCC_EXPR(label, expression) (expression)
#define PROFPLUG_CENTRE
#define PROFPLUG_CENTRE_AS(label)
#define PROFPLUG_SKIP

#endif

#ifdef __cplusplus
}
#endif

#endif
