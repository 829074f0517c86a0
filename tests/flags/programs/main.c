/* With weigh.c, valid in every standard of C and C++. */
#include "sample.h"

#include <profplug.h>
#include <string.h>

static int total(int limit)
{
    int i, sum = 0;
    for (i = 0; i < limit; i++)
        sum += weigh(i);
    return sum;
}

int main(int argc, char **argv)
{
    PROFPLUG_SCC("all");
    char name[2];
    memcpy(name, argv[0], (size_t)argc);
    return total(twice(5)) == 35 && name[0] ? 0 : 1;
}
