// ABOUT: A loop that calls nothing, and resumes another stack on each pass, counts each entry under its own stack.
// PLUGIN: auto-all
// NODE: main/first/step = 3
// NODE: main/second/step = 1
#include <profplug.h>

static profplug_stack stacks[4];
int total, jobs = 4;

static inline void step(void) { total++; }
static void first(int job) { stacks[job] = profplug_capture(); }
static void second(int job) { stacks[job] = profplug_capture(); }

int main(void)
{
    first(0), first(1), first(2), second(3);
    for (int job = 0, end = jobs; job < end; job++) {
        PROFPLUG_RESUME(stacks[job]);
        step();
    }
    return total - 4;
}
