#include "calendar.h"

#include <stdlib.h>

int main(void)
{
    int right = (days_in_year(2023) == 365) + (days_in_year(2024) == 366);
    return right == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
