/* Valid GNU C that guards and carriers must leave valid, free of warnings, and with its meaning. */
#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define LARGER(a, b)                                                                                         \
    ({                                                                                                       \
        __typeof__(a) left = (a), right = (b);                                                               \
        left > right ? left : right;                                                                         \
    })
#define IS_CONSTANT(x) (sizeof(int) == sizeof(*(8 ? ((void *)((long)(x)*0l)) : (int *)8)))
#define TWO_FUNCTIONS(name)                                                                                  \
    static int name##_low(int v) { return v < 0 || v > 9 ? 0 : v; }                                          \
    static int name##_high(int v) { return v && name##_low(v); }
#define CHECK(c) ((c) ? (void)0 : abort())

TWO_FUNCTIONS(digit)

typedef int four __attribute__((vector_size(16)));
struct flags {
    unsigned ready : 1 ? 1 : 2;
    int values[2];
};

static int old_style(a, b)
int a;
struct flags *b;
{
    return b && a > 0 ? b->values[a] : -1;
}

static void release(int **held)
{
    **held = *held && **held ? 0 : 1;
}

static int every_path_returns(int v, unsigned u)
{
    int set;
    if (v > 3 && (set = v * 2) > 7)
        return set;
    switch (v) {
    case 0:
        if (u || v)
            return 1;
        else
            break;
    case 1:;
    case 2 ... 3:
        v++;
        __attribute__((fallthrough));
    default:
        v++;
    }
    while (1)
        if (v++ > 5)
            return v;
}

static int summed(int count, ...)
{
    va_list list;
    int sum = 0;
    va_start(list, count);
    while (count-- && sum < 99)
        sum += count & 1 ? va_arg(list, int) : -va_arg(list, int);
    va_end(list);
    return sum;
}

static int parallel(int n)
{
    int sum = 0, most = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum) num_threads(n > 1 && n < 9 ? 2 : 1)
    for (int i = 0; i < (n > 4 ? 4 : n); i++)
        for (int j = 0; j < 2; j++) {
            sum += i && j ? 1 : 0;
#pragma omp atomic
            most += i > 1 || j > 5;
        }
#pragma omp parallel sections num_threads(2)
    {
#pragma omp section
        if (n > 0 && n < 9)
            sum++;
#pragma omp section
        most++;
    }
#if __GNUC__ >= 12
#pragma omp atomic compare
    most = most < n ? n : most;
#endif
#pragma GCC unroll 2
    for (int i = 0; i < n && sum; i++)
        sum++;
    return sum + most;
}

int main(int argc, char **argv)
{
    int one = argc, nested_calls = 0;
    int nested(int v)
    {
        nested_calls++;
        return v > one && v < 9;
    }
    CHECK(nested(2) && !nested(1) && nested_calls == 2);

    struct flags flags = {.ready = one ? 1 : 0, .values = {[0] = one && argv, [1] = one > 1 ? 5 : 6}};
    CHECK(old_style(1, &flags) == 6 && old_style(0, (struct flags *)0) == -1);
    CHECK(LARGER(one, 3) == 3 && digit_high(one) && !digit_low(12));
    CHECK(IS_CONSTANT(1 ? 2 : 3) && !IS_CONSTANT(one ? 2 : 3));
    CHECK(__builtin_choose_expr(1 && 2, one, (void)0) && _Generic(one ? 1.0 : 2, double : one || argv));
    CHECK(__builtin_constant_p(3 > 2 ? 1 : 0) && (__builtin_constant_p(one) ? one : one));
    CHECK((argv[0] ?: "")[0] && (0.5 * one ?: 2.0) == 0.5 && (struct flags){.ready = 1}.ready);

    char buffer[one > 0 ? one + 3 : 1];
    CHECK(sizeof buffer == 4 && sizeof(int[one ? 2 : 3]) == 2 * sizeof(int));
    assert(isdigit('0' + one) && strlen(one ? "a" : "bc") == 1);

    four lanes = {one, 2, 3, 4};
    CHECK((lanes > 1)[0] == 0 && (lanes > 1)[1]);
    {
        __attribute__((cleanup(release))) int *held = one ? &nested_calls : NULL;
    }
    CHECK(nested_calls == 0);

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wundef"
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#if NEVER_DEFINED
#endif
#pragma GCC diagnostic pop
    __asm__ volatile("" : "+r"(one) : "i"(1 ? 2 : 3), "r"(one ? 4 : 5));
    CHECK(every_path_returns(4, 0) == 8 && every_path_returns(0, 0) == 7 && every_path_returns(1, 0) == 7);
    CHECK(summed(2, 5, 3) == 2 && parallel(3) == 9);
    return 0;
}
