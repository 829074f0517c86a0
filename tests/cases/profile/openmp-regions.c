// ABOUT: A parallel region runs under the centre that began it, inlined or not, and not under one that just ended.
// PLUGIN: auto-all
// FLAGS: -fopenmp
// ONLY: gcc
// NODE: main/bare/work = 2
// NODE: main/marked/inside/work = 2
// NODE: main/marked/before/work = 1
// NODE: main/marked/work = 3
// NODE: main/conditional/work = 2
// NODE: main/nested/early/work = 2
// NODE: main/nested/work = 2
#include <profplug.h>

static volatile int yes = 1;

__attribute__((noinline)) static void work(void) { (void)yes; }
static void early(void) { work(); }

static void bare(void)
{
#pragma omp parallel num_threads(2)
    work();
}

static void marked(void)
{
    {
        PROFPLUG_SCC("before");
        work();
    }
#pragma omp parallel num_threads(3)
    work();
    {
        PROFPLUG_SCC("inside");
#pragma omp parallel num_threads(2)
        work();
    }
}

static void conditional(int wanted)
{
#pragma omp parallel num_threads(2) if (wanted)
    work();
}

static void nested(void)
{
#pragma omp parallel num_threads(2)
    {
        early();
#pragma omp parallel num_threads(1)
        work();
    }
}

__attribute__((flatten)) int main(void)
{
    bare();
    marked();
    conditional(yes);
    nested();
}
