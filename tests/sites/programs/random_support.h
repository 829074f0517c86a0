/* What a program from tests/sites/generator.c needs. */
#include <setjmp.h>
#include <stdio.h>

typedef int function(int, int);
struct site {
    int line, outcomes;
};
extern function *const functions[];
extern const struct site sites[];

static unsigned state = 1;
static int fuel;
static long hits[1 << 16], outcomes[1 << 16][4];

/* True comes before false, as in a report. */
static inline int note_test(int line, int value)
{
    outcomes[line][!value]++;
    return value;
}

static inline int note_selection(int line, int value, const char *outcome_of)
{
    outcomes[line][outcome_of[value] - '0']++;
    return value;
}

#define HIT ((void)hits[__LINE__]++)
#define TEST(leaf) (HIT, note_test(__LINE__, !!(leaf)))
#define SELECT(value, outcome_of) note_selection(__LINE__, value, outcome_of)

static int mix(int value)
{
    state = state * 1103515245u + 12345u + (unsigned)value;
    return state >> 20 & 7;
}

static inline int call(function *callee, int a, int b)
{
    return --fuel > 0 ? callee(a, b) : a;
}

#ifdef __cplusplus
struct Guard {
    Guard() { mix(1); }
    ~Guard() { mix(2); }
};

static inline void escape(int value)
{
    throw value;
}

static void attempt(function *callee, int a, int b)
{
    try {
        mix(callee(a, b));
    } catch (int) {
    }
}
#else
static jmp_buf caught;

static inline void escape(int value)
{
    longjmp(caught, value);
}

static void attempt(function *callee, int a, int b)
{
    if (setjmp(caught) == 0)
        mix(callee(a, b));
}
#endif

int main(void)
{
    for (function *const *callee = functions; *callee; callee++)
        for (int input = 0; input < 64; input++) {
            fuel = 40;
            attempt(*callee, input & 7, input >> 3);
        }
    printf("%u\n", state);
    for (const struct site *site = sites; site->line; site++) {
        printf("%d %ld", site->line, hits[site->line]);
        for (int i = 0; i < site->outcomes; i++)
            printf(" %ld", outcomes[site->line][i]);
        putchar('\n');
    }
    return 0;
}
