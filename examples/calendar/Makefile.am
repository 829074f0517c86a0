lib_LTLIBRARIES = libcalendar.la
libcalendar_la_SOURCES = calendar.c calendar.h

check_PROGRAMS = test_leap test_year
LDADD = libcalendar.la
TESTS = $(check_PROGRAMS)
