// ABOUT: Conditions that a C compiler folds, merges or inverts while it parses keep their own outcomes.
// FLAGS: -Wall -Wextra -Werror
// PLUGIN: mcdc
#include <stdbool.h>
#define BOTH(a, b) ((a) && (b))
#define unlikely(c) __builtin_expect(!!(c), 0)
static const int tracing = 0;
static int calls;
static int next(void) {
  return calls++;                                 // =2
}
static int digit(int c) {
  return c >= '0' && c <= '9';                    // =2 b=3/4
}
static int neither(int a, int b) {
  if (!(a ||                                      // =3 b=2/2
        !b))                                      // =2 b=1/2
    return 1;                                     // =2
  return 0;                                       // =1
}
static int swapped(int a, int b) {
  return !a                                       // =3 b=2/2
             ? 7                                  // =1
             : b;                                 // =2
}
static int masked(unsigned v) {
  return v & 8 ? 8 : 0;                           // =1 b=1/2
}
static int hinted(int a, bool b) {
  if (unlikely(BOTH(a, b)))                       // =2 b=3/4
    return 1;                                     // =1
  if (tracing && a)                               // =- b=0/0
    return 2;                                     // =-
  if (a && 0)                                     // =1 b=1/2
    return 3;                                     // =-
  return 0;                                       // =1
}
static int constants(int n) {
  static int table[sizeof(int) > 2 && 1 ? 3 : 4]; // =-
  static void *const again = (void *)&&top;       // =-
  enum { WIDE = sizeof(long) > 4 || 0 };          // =-
  _Static_assert(1 || 0, "");                     // =-
  void *target = n ? (void *)&&top : again;       // =1 b=1/2
  goto *target;                                   // =1
top:
  switch (n) {                                    // =1 b=1/2
  case 1 ? 2 : 3:
    return table[0] + WIDE;                       // =0
  }
  return (int)sizeof(n ? 1 : 2) - 4;              // =1 b=0/0
}
int main(void) {
  int n = digit('5') + digit('a');                // =1
  n += neither(1, 1) + neither(0, 1);             // =1
  n += neither(0, 2);                             // =1
  n += swapped(0, 1) + swapped(1, 1);             // =1
  n += swapped(2, 1) + masked(9);                 // =1
  n += hinted(1, true) + hinted(1, false);        // =1
  for (int i = 0; i < 2; i++)                     // =3 b=2/2
    n += next() ?: 5;                             // =2 b=2/2
  return n + constants(1) - 27;                   // =1
}
