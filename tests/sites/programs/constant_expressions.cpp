// Valid C++11 and later that carriers must leave valid, free of warnings, and with its meaning.
#include <stdlib.h>

#define CHECK(c) ((c) ? (void)0 : abort())

constexpr int factorial(int n) { return n > 1 && n < 20 ? n * factorial(n - 1) : 1; }
static_assert(factorial(4) == 24, "");

struct Point {
    constexpr Point() : x(0), y(0) {}
    constexpr Point(int a, int b) : x(a > 0 ? a : 0), y(a && b) {}
    constexpr Point(int a) : Point(a, a) {}
    int x, y;
};
constexpr Point origin, corner(3);
static_assert(corner.x == 3 && origin.y == 0, "");

struct Derived : Point {
    constexpr Derived(int a) : Point(a || x_limit, 1) {}
    static constexpr int x_limit = 0;
    int twice = x > 0 ? x * 2 : -1;
};
static_assert(Derived(1).twice == 2, "");

template <int N> struct Sized {
    char bytes[N];
    int spare = N > 1 && bytes[0] ? 1 : 2;
};
static_assert(sizeof(Sized<factorial(3) - 2>) == 8, "");

struct Counted {
    static int copies;
    Counted(int v) : value(v) {}
    Counted(const Counted &other) : value(other.value) { copies++; }
    ~Counted() {}
    explicit operator bool() const { return value; }
    int value;
};
int Counted::copies;

struct Holder {
    Counted held = Counted(Counted::copies ? 1 : 2);
    const int &alias = held.value;
    struct Inner {
        int size = Counted::copies || !Counted::copies;
    } inner;
};

static Counted named(bool first)
{
    Counted result(first ? 1 : 2);
    if (first && result)
        return result;
    return result;
}

template <class... T> static int count_true(T &&...values)
{
    int flags[] = {(values ? 1 : 0)...}, sum = 0;
    for (auto &&flag : flags)
        sum += static_cast<int &&>(flag) && true;
    return sum;
}

#if __cplusplus >= 202002L
template <class... T> constexpr bool all(T... values) { return (values && ...); }
template <class T> constexpr int kind(T v)
{
    if constexpr (requires { v.x && v.y; })
        return 1;
    int sum = 0;
    for (int i = 0; i < 3; i++)
        switch (i) {
        case 1:
            continue;
        default:
            sum += __builtin_is_constant_evaluated() ? 1 : 2;
        }
    return sum;
}
static_assert(all(1, 2) && kind(origin) == 1 && kind(0) == 2 && [](int v) { return v ? 2 : 3; }(1) == 2);
#endif

typedef int four __attribute__((vector_size(16)));
thread_local int per_thread = rand() >= 0 ? 1 : 2;

int main(int argc, char **)
{
    struct {
        unsigned low : 4, high : 4;
    } bits = {1, 2};
    (argc ? bits.low : bits.high) = 3;
    CHECK(bits.low == 3 && per_thread == 1);

    Counted chosen = argc ? Counted(1) : throw 1;
    const Counted &kept = argc > 1 || !chosen ? Counted(2) : named(argc);
    Holder holder;
    CHECK(kept.value == 1 && holder.alias == 2 && holder.inner.size && Counted::copies == 0);

    four lanes = {argc, 2, 3, 4}, picked = lanes > 1 && lanes < 4 ? lanes : -lanes;
    CHECK(picked[0] == -1 && picked[1] == 2);

    bool size_known = true;
    int *many = new int[argc > 0 ? 2 : 3]{argc && size_known, 1};
    int Point::*member = argc ? &Point::x : nullptr;
    CHECK(member && corner.*member == 3 && count_true(argc, 0, many) == 2);
    delete[] (argc ? many : nullptr);

    static int once = __extension__({ argc > 0 && argc < 9 ? 5 : 6; });
    const int size = factorial(3) > 5 ? 2 : 1;
    char fixed[size] = {};
    CHECK(once == 5 && sizeof fixed == 2 && noexcept(Derived(1).x) == noexcept(Derived(1).y));
    CHECK(Sized<2>().spare == 2 && Derived(argc).twice == 2 && [&] { return argc ?: 7; }() == 1);
    return 0;
}
