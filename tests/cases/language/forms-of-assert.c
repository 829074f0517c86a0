// ABOUT: code after assert(0) is ruled out, however the C library spells it
#include <stdlib.h>

/* The first is musl's, and the second newlib's and that of glibc for C++. */
#define WITH_OR(x) ((void)((x) || (abort(), 0)))
#define WITH_CHOICE(x) ((x) ? (void)0 : abort())

int main(int argc, char **argv)
{
    WITH_OR(1);
    WITH_CHOICE(1);
    WITH_OR(argv);
    if (argc == 5) { // =1 b=1/2
        WITH_OR(0);
        argc++; // =-
    }
    if (argc == 6) { // =1 b=1/2
        WITH_CHOICE(0);
        argc++; // =-
    }
    return 0; // =1
}
