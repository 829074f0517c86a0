// ABOUT: A condition on a variable has its outcomes, also where its type settles it, and a constant's arm has its line.
#include <assert.h>
#include <ctype.h>
#define FAST 1
static int twice(int n) { return 2 * n; }
int main(int n, char **argv)
{
    unsigned size = n;
    unsigned char byte = n;
    int sum = 0;
    if (size >= 0) // =1 b=1/2
        sum++; // =1
    else
        sum--; // =0
    if (byte == 300 || (n & 0)) // =1 b=2/4
        sum--; // =0
    if (toupper(n) == 1) // =1 b=1/2
        sum++; // =1
    assert(sizeof(int) >= 2); // =1 b=0/0
    switch (sizeof(char)) { // =-
    case 1:
        sum++; // =1
        break; // =1
    default:
        sum--; // =-
    }
    sum += FAST // =1 b=0/0
               ? twice(n) // =1
               : twice(-n); // =-
    if (n > 5) { // =1 b=1/2
        assert(0); // =0
        sum--; // =-
    }
    switch (n) { // =1 b=1/2
    case 2:
        return 1; // =0
        break; // =-
    }
    return sum != 5; // =1
}
