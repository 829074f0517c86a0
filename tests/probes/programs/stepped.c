/* Frames of each kind, whose probes take their slow paths first and their fast paths later. */
#include <profplug.h>

#define STEPPED __attribute__((noinline, section("stepped")))

/* Keeps its data in the red zone, and its return address in the link register. */
STEPPED static int leaf(int n)
{
    volatile int digits[8] = {n, 1, 2, 3};
    return digits[n & 3];
}

STEPPED static int variable_frame(int n)
{
    volatile char bytes[n + 1];
    bytes[n] = 1;
    return leaf(bytes[n]) + 1;
}

STEPPED static int aligned_frame(int n)
{
    volatile int wide __attribute__((aligned(128))) = n;
    return leaf(wide) + 1;
}

/* Looks up a record in the middle of a frame. */
STEPPED static int resumes(int n)
{
    profplug_stack stack = profplug_capture();
    n += leaf(n);
    PROFPLUG_RESUME(stack);
    return leaf(n) + n;
}

STEPPED int work(void)
{
    static int (*volatile const callees[])(int) = {leaf, variable_frame, aligned_frame, resumes};
    int sum = 0;
    for (int i = 0; i < 8; i++)
        sum += callees[i % 4](i);
    return sum;
}
