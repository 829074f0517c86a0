// ABOUT: Statements count although G++ gives their trees no location: a loop's step in a template, a base, a called lambda.
// FLAGS: -std=c++17
struct Step {
    int at;
    Step &operator++() { return at++, *this; }
};
template <class T> void advance(T a, T b, int n)
{
    for (; // =2
         n--; // =6 b=2/2
         ++a, ++b) // =4
        continue; // =4
}
struct Root {
    Root(int = 0) {}
};
struct Empty {};
struct Leaf : virtual Root, Empty {
    int n;
    Leaf(int v) // =2
        : Empty(), // =2
          n(v) // =2
    {
    }
    Leaf() // =1
        : Leaf(1) // =1
    {
    }
};
struct Gauge {
    int read();
};
int Gauge:: // =-
    read() // =0
{
    return 0;
}
static void operator""_go(unsigned long long) {} // =1
int main()
{
    int cells[4];
    void declared(); // =-
    ::Step made(int); // =-
    advance(cells, cells, 2); // =1
    advance(Step{}, Step{}, 2); // =1
    3_go; // =1
    Leaf one, two(2); // =1
    [&] { cells[0] = one.n; }(); // =1
    (void)&advance<Step>; // =-
    return cells[0] + two.n != 3; // =1
}
