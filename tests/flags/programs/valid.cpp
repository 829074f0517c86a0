// C++20 that is valid, and exits with 0, only if the plugin leaves constants, lvalues and lifetimes alone.
#include <compare>
#include <coroutine>
#include <initializer_list>
#include <new>
#include <typeinfo>

constexpr int collatz(int n)
{
    int steps = 0;
    for (int value = n; value != 1 && steps < 999; steps++)
        switch (value % 2) {
        case 0:
            value /= 2;
            break;
        default:
            value = value > 0 ? 3 * value + 1 : 1;
        }
    return steps;
}
static_assert(collatz(27) == 111);

struct Point {
    int x, y = x > 0 ? collatz(x) : 0;
    char name[4];
    constexpr explicit Point(int x) : x(x), name{"xy"} {}
    constexpr auto operator<=>(const Point &other) const { return x <=> other.x; }
    constexpr bool operator==(const Point &other) const { return x == other.x; }
};

extern Point early;
int seen_early = early.y; // zero unless `early` is initialised statically
Point early(6);
constinit int fixed = collatz(6);
volatile int eight = 8;
template <int N> int instance = collatz(N) + eight;

int alive, copies;
struct Tracked {
    Tracked() { alive++; }
    Tracked(const Tracked &) { alive++, copies++; }
    ~Tracked() { alive--; }
    explicit operator bool() const { return alive > 0; }
};
const Tracked &extended = Tracked();

struct Pinned {
    Pinned *self = this;
    Pinned() {}
    Pinned(Pinned &&) = delete;
};
Pinned pinned(bool which) { return which ? Pinned() : Pinned(); }
Tracked named(int n)
{
    Tracked result;
    if (n > 3)
        return result;
    return result;
}

struct Base {
    int value;
    explicit Base(int n) try : value(n ? n : throw 1) {
    } catch (int) {
    }
    virtual ~Base() {}
    virtual int get() const { return value; }
};
struct Derived : virtual Base {
    union {
        int either;
        float other;
    };
    int &alias, cells[2];
    explicit Derived(int n) : Base(n > 1 ? n : 1), either(n), alias(n ? either : value), cells{n, n && value} {}
    Derived() : Derived(collatz(2)) {}
    using Base::get;
};

struct Task {
    struct promise_type {
        int result;
        Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_never yield_value(int) { return {}; }
        void return_value(int n) { result = n; }
        void unhandled_exception() {}
    };
    std::coroutine_handle<promise_type> handle;
};
struct Ready : std::suspend_never {
    int n;
    int await_resume() { return n; }
};
Task work(int n)
{
    co_yield n > 1 ? collatz(n) : 0;
    if (co_await Ready{{}, n} && n < 5)
        co_return n > 2 ? 30 : 20;
    co_return 0;
}

template <class... T> constexpr bool all(T... values) { return (values && ...); }
template <class T> int shared_parts(T)
{
    if (alive > 100)
        return copies ? 1 : 2;
    return [](auto n) { return n ? 3 : 4; }(sizeof(T));
}
template <class T> int never(T value)
{
    for (auto &each : value)
        if (T::flag && each)
            return value.size() > 1 ? 1 : 0;
    T other(value, 1);
    return sizeof(T) > 4 ? other.get() : T::template count<int>();
}

int main(int argc, char **)
{
    struct {
        int low : 3, high : 3;
    } bits = {0, 0};
    int left = 0, right = 0, bad = 0;
    int array[collatz(4)] = {};

    (argc ? left : right) = 5;
#if defined __clang__ && __clang_major__ < 16 // which cannot compile this by itself
    bits.low = 1;
#else
    argc ? bits.low = 1 : bits.high = 1;
#endif
    bad |= left != 5 || bits.low != 1 || array[1] || seen_early != 8 || fixed != 8 || instance<2> != 9;

    Pinned here = pinned(argc);
    Tracked kept = named(argc);
    bad |= here.self != &here || copies != 0 || alive != 2;
    if (Tracked() && alive == 3 && !(argc > 7 || !Tracked()))
        bad |= alive != 2;
    else
        bad = 1;
    if (int n = argc + 1; Tracked scoped{})
        bad |= n != 2 || alive != 3;
    while (int n = left--)
        right += n;
    switch (Tracked scoped; argc) {
    case collatz(2):
        int late = alive;
        bad |= late != 3;
    }
    for (int n : {1, 2})
        [[likely]] right += n;
    auto [first, second] = bits;

    Derived derived;
    Base *base = new (std::nothrow) Derived(argc + 1);
    int (Base::*method)() const = &Base::get;
    bad |= derived.get() + (base->*method)() + derived.alias + first + second != 5 || right != 18;
    bad |= typeid(argc ? *base : *base) != typeid(Derived) || !noexcept(argc && left);
    delete base;
    try {
        Base fails(argc - 1);
        bad = 1;
    } catch (int) {
    }

    Task task = work(argc + 2);
    bad |= task.handle.promise().result != 30;
    task.handle.destroy();
    static_assert(all(1, true) && Point(1) < Point(2));
    bad |= !all(argc, &left) || Point(argc) >= Point(2) || Point(argc) != Point(1);
    return bad || shared_parts(1) + shared_parts('c') != 6;
}
