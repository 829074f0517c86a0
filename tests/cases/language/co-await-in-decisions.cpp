// ABOUT: A co_await in an initialiser, or in an operand of && or ?:, leaves the decision as it was written.
// FLAGS: -std=c++20
// PLUGIN: auto-all mcdc
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};
struct Ready : std::suspend_never {
    int value;
    Ready(int v) : value(v) {}
    int await_resume() { return value; }
};
static int sink;
static int same(int n) { return n; }
static Task serve(int n) // =2
{
    int first = same(co_await Ready(n)); // =2
    if (first > 0 && co_await Ready(n - 1)) // =2 b=3/4
        sink += 100; // =0
    if (co_await Ready(n) || first < 0) // =2 b=3/4
        sink++; // =1
    bool either = first > 0 || co_await Ready(1); // =2 b=3/4
    int chosen = first > 0 ? co_await Ready(2) : 4; // =2 b=2/2
    switch (co_await Ready(n)) { // =2 b=2/2
    case 0:
        sink += either + chosen; // =1
    }
}
int main()
{
    serve(0); // =1
    serve(1); // =1
    return sink != 6; // =1
}
