// ABOUT: A function's first call belongs to it, also when an inlined centre may have run on the way there.
// PLUGIN: auto-all
// CALLS: at_once -> target = 2
// CALLS: after_a_call -> target = 2
// CALLS: after_a_loop -> target = 2
// CALLS: again_in_a_loop -> target = 3
// CALLS: on_one_arm -> target = 1
// CALLS: inner_call -> target = 5
// CALLS: inner_loop -> target = 0
// NODE: main/after_a_call/inner_call/target = 1
// NODE: main/again_in_a_loop/inner_call/target = 3
#define APART static __attribute__((noinline))
#define INLINED static inline __attribute__((always_inline))

static volatile int zero, one = 1, three = 3;
static int sum;

APART void target(void) { sum++; }
INLINED void inner_call(void) { target(); }

INLINED void inner_loop(int rounds)
{
    while (rounds--)
        sum = sum * 3 + (sum >> 4);
}

APART void at_once(void) { target(); }

APART void after_a_call(int first)
{
    if (first)
        inner_call();
    target();
}

APART void after_a_loop(int rounds)
{
    if (rounds)
        inner_loop(rounds);
    target();
}

APART void again_in_a_loop(int rounds)
{
    do {
        target();
        inner_call();
    } while (--rounds);
}

APART void on_one_arm(int inner)
{
    if (inner)
        inner_call();
    else
        target();
}

int main(void)
{
    at_once();
    at_once();
    after_a_call(zero);
    after_a_call(one);
    after_a_loop(zero);
    after_a_loop(three);
    again_in_a_loop(three);
    on_one_arm(zero);
    on_one_arm(one);
}
