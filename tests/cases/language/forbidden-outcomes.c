// ABOUT: An outcome that leads only to __builtin_unreachable() is none.
#define NEVER() do { __builtin_unreachable(); } while (0)
static int assume(int n)
{
    if (n < 0) // =2 b=1/1
        NEVER(); // =-
    n < 9 ? (void)0 : __builtin_unreachable(); // =2 b=1/1
    if (n == 1) // =2 b=2/2
        return 1; // =1
    else if (n == 2) // =1 b=1/1
        return 2; // =1
    __builtin_unreachable(); // =-
}
static int choose(int n)
{
    switch (n) { // =2 b=2/2
    case 0:
        __builtin_unreachable(); // =-
    case 1:
        return 1; // =1
    case 2:
        return 2; // =1
    }
    __builtin_unreachable(); // =-
}
int main(int n, char **argv)
{
    return assume(n) + assume(n + 1) + choose(n) + choose(n + 1) != 6; // =1
}
