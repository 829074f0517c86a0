// ABOUT: Constants rule code out through break, continue, goto, switch and calls that do not return, but not past a label in use.
#include <stdlib.h>
enum { ON = 1, OFF = 0 };
static int sink;
static void loops(int n)
{
    while (n--) { // =1 b=1/2
        if (ON)
            break; // =1
        sink++; // =-
    }
    for (int i = 0; i < 2; i++) { // =3 b=2/2
        if (ON)
            continue; // =2
        sink++; // =-
    }
}
static void jumps(int n)
{
    if (n) // =1 b=1/2
        goto inside; // =1
    if (OFF) {
        sink++; // =-
    inside:
        sink += 2; // =1
    }
    if (ON)
        goto end; // =1
    sink++; // =-
end:
    switch (ON) {
    case OFF:
        sink++; // =-
    case ON:
        sink += 4; // =1
        break; // =1
    default:
        sink++; // =-
    }
}
int main(int argc, char **argv)
{
    loops(argc); // =1
    jumps(argc); // =1
    if (ON)
        exit(sink != 6); // =1
    return 1; // =-
}
