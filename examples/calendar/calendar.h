#ifndef CALENDAR_H
#define CALENDAR_H

int is_leap_year(int year);

/* -1 if there is no such month. */
int days_in_month(int year, int month);

int days_in_year(int year);

#endif
