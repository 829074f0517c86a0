// ABOUT: The initialiser of a delegation or a virtual base counts, and a pack of bases counts once.
// FLAGS: -std=c++17
struct A { int a; A(int x) : a(x) {} };
struct B { int b; B(int x) : b(x) {} };
template <class... Base> struct Both : Base... {
    Both(int x) // =1
        : Base(x)... // =1
    {
    }
};
struct Middle : virtual A {
    Middle(int x) // =2
        : A(x > 1 ? x : 1) // =1 b=1/2
    {
    }
    Middle() // =1
        : Middle(2) // =1
    {
    }
};
struct Last : Middle {
    Last() : A(3), Middle(4) {} // =1
};
int main(int n, char **)
{
    return Both<A, B>(n).b + Middle().a + Last().a != 6; // =1
}
