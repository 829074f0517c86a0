// ABOUT: Decisions in initialisers, conditions that declare, and ?: as an lvalue keep their outcomes and meaning.
// FLAGS: -std=c++17 -Wall -Wextra -Werror
// PLUGIN: mcdc
static volatile int three = 3;
static int wide = three > 2 ? three : 2;                  // =1 b=1/2
struct Pinned {
  explicit Pinned(int v) : value(v) {}                    // =1
  Pinned(const Pinned &) = delete;
  int value;
};
struct Late {
  Late() {}                                               // =1
  int size = three < 0 || three > 9 ? 1 : 2;              // =1 b=2/4
};
struct Overloaded {
  bool operator&&(const Overloaded &) const {
    return true;                                          // =1
  }
};
template <class A, class B> constexpr bool same = sizeof(A) == sizeof(B);
template <class T> int bounded(T v) {
  bool inside = !(v < 0 || v > 9);                        // =2 b=3/4
  if (same<T, char> &&
      v)                                                  // =1 b=1/2
    return 0;                                             // =1
  return inside;                                          // =1
}
template <class T> int never(T v) {
  int n = v ? 1 : 2;                                      // =0 b=0/2
  for (auto part : v)                                     // =0 b=0/2
    n += part;                                            // =0
  return n;                                               // =0
}
static int countdown(int &n) {
  return n--;                                             // =3
}
static int guarded(int v) try {
  if (v)                                                  // =2 b=2/2
    throw v;                                              // =1
  return 0;                                               // =1
} catch (int) {
  return 1;                                               // =1
}
int main() {
  int a = three, b = 5;                                   // =1
  int larger = a > b ? a : b;                             // =1 b=1/2
  bool digit = a >= 0 && a <= 9;                          // =1 b=2/4
  bool copy = digit ? true : false;                       // =1 b=1/2
  int pair[] = {a < 0 ? -a : a, a == 1 || a == 2};        // =1 b=3/6
  (a < b ? a : b) = 2;                                    // =1 b=1/2
  Pinned pinned = a ? Pinned(1) : Pinned(2);              // =1 b=1/2
  int sum = larger + pair[0] + pair[1] + 3 * copy;        // =1
  while (int left = countdown(a))                         // =3 b=2/2
    sum += left;                                          // =2
  if (int twice = sum * 2; twice > 0 && b)                // =1 b=2/4
    sum += pinned.value;                                  // =1
  for (int part : pair)                                   // =3 b=2/2
    sum += part;                                          // =2
  if (Overloaded() && Overloaded())                       // =1 b=1/2
    sum += Late().size;                                   // =1
  sum += bounded(char(1)) + bounded(12);                  // =1
  sum += guarded(0) + guarded(1);                         // =1
  return sum + wide - 24;                                 // =1
}
