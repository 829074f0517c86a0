/* C that is valid only if the plugin leaves constants, inlining and assembly alone. Exits with 0. */
#include <complex.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
enum { SIZE = LARGER(3, 4) && 1 ? 8 : 2 };
_Static_assert(SIZE == 8 || SIZE == 9, "constant");
struct bits {
    unsigned low : LARGER(1, 3), high : 5;
};
struct pair {
    long first, second, third;
};
typedef int four __attribute__((vector_size(16)));

extern void must_vanish(void) __attribute__((error("a constant condition was not folded")));

static inline __attribute__((always_inline)) int forced(int n)
{
    if (sizeof n > 100)
        must_vanish();
    return n > 0 ? n : -n;
}

#ifdef __x86_64__
#include <nmmintrin.h>
static inline __attribute__((always_inline, target("sse4.2"))) int ones(unsigned n)
{
    return n ? _mm_popcnt_u32(n) : 0;
}

static __attribute__((target("sse4.2"))) int targeted(unsigned n)
{
    int out;
    __asm__("leal %c2(%q1), %0" : "=r"(out) : "r"(n ? ones(n) : 0), "i"(LARGER(SIZE, 2)));
    return out;
}

__attribute__((target_clones("avx2", "default"))) int cloned(int n)
{
    return n > 1 && n < 9;
}
#else
#define targeted(n) (__builtin_popcount(n) + SIZE)
#define cloned(n) 1
#endif

static __attribute__((const)) int squared(int n)
{
    return n * n;
}

static int sum(int count, ...)
{
    va_list rest;
    int total = 0;
    va_start(rest, count);
    while (count-- > 0)
        total += count & 1 ? va_arg(rest, int) : va_arg(rest, int);
    va_end(rest);
    return total;
}

static struct pair make(long n)
{
    return n ? (struct pair){n, n, n} : (struct pair){0};
}

static int duff(int count)
{
    int copied = 0, rounds = (count + 3) / 4;
    switch (count % 4) {
        int skipped;
    case 0:
        do {
            copied++;
            __attribute__((fallthrough));
        case 3:
            copied++;
            __attribute__((fallthrough));
        case 2:
            skipped = 1, copied += skipped;
            __attribute__((fallthrough));
        case 1:
            copied++;
        } while (--rounds > 0);
    }
    return copied;
}

static int ranges(long long n)
{
    switch (n) {
    case -3 ... 3:
        return 1;
    case 100 ... 100000:
        return 2;
    }
    return 0;
}

int main(int argc, char **argv)
{
    static const int table[LARGER(2, 3)] = {[0 ... 1] = LARGER(5, 6), [2] = 1 || 0};
    char stretchy[argc > 0 ? strlen(argv[0]) + 1 : 1];
    int spread[3] = {[0 ... 2] = argc ? 7 : 8};
    struct bits bits = {1, 2};
    double complex z = argc * I;
    four lanes = {1, 2, 3, 4};
    _Atomic int shared = 1;
    int bad = 0;

    strcpy(stretchy, argv[0]);
    lanes = lanes > 2;
    bad |= forced(-argc) != 1 || targeted(7) != 11 || !cloned(3) || squared(3) != 9;
    bad |= sum(3, 1, 2, 3) != 6 || make(argc).third != 1 || duff(7) != 7;
    bad |= ranges(-2) + ranges(5000) + ranges(50) != 3;
    bad |= (argc - 1 ?: 4) != 4 || ({ struct pair p = make(2); p; }).first != 2;
    bad |= !(z && bits.low && shared && 0.5 * argc && argv) || !lanes[3] || spread[2] != 7 || table[1] != 6;
    bad |= _Generic(argc ? 1 : 2.0, double: argc ? 0 : 1, default: 1);
    bad |= __builtin_choose_expr(SIZE > 1 && SIZE < 9, argc > 5 ? 1 : 0, (void)0);
    bad |= !__builtin_constant_p(SIZE > 2 ? 1 : 2) || sizeof(argc && argc) != sizeof(int);
    if (0) {
    inside:
        return bad;
    }
    goto inside;
}
