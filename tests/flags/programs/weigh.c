#include "sample.h"

int weigh(int n)
{
    switch (n % 3) {
    case 0:
        return twice(n);
    case 1:
        if (n > 2 && n < 6)
            return -1;
        break;
    }
    return 0;
}

int unreferenced(void);
int unreferenced(void)
{
    return 1;
}
