AC_INIT([calendar], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
LT_INIT

AC_CHECK_SIZEOF([long])
AC_CHECK_FUNCS([timegm getdate_r])
AC_SEARCH_LIBS([floor], [m])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
