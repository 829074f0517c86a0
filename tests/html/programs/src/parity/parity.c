#include <stdlib.h>

int odd(int n);

int even(int n)
{
    void *volatile block = malloc(10);
    free(block);
    return n == 0 ? 1 : odd(n - 1);
}

int odd(int n)
{
    return n == 0 ? 0 : even(n - 1);
}

int classify(int n)
{
    switch (n) {
    case 0:
        return 1;
    case 1:
        return 2;
    case 2:
        return 3;
    }
    abort(); // LCOV_EXCL_LINE
}
