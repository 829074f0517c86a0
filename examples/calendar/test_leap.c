#include "calendar.h"

#include <stdlib.h>

int main(void)
{
    int right = is_leap_year(2024) + is_leap_year(2000) + !is_leap_year(2023) + !is_leap_year(1900);
    return right == 4 ? EXIT_SUCCESS : EXIT_FAILURE;
}
