#include "calendar.h"

int is_leap_year(int year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int days_in_month(int year, int month)
{
    if (month < 1 || month > 12)
        return -1;
    if (month == 2)
        return 28 + is_leap_year(year);
    return 30 + (month + month / 8) % 2;
}

int days_in_year(int year)
{
    int days = 0;
    for (int month = 1; month <= 12; month++)
        days += days_in_month(year, month);
    return days;
}
