// ABOUT: A lambda or a local class is ruled out with the code around it, but a constant that holds a lambda keeps it.
// FLAGS: -std=c++17
constexpr auto kept = [](int n) {
    return n + 1; // =0
};
constexpr int worked_out = [] {
    return 3; // =-
}();
template <class T> int size(T v)
{
    if constexpr (sizeof(T) > 64) {
        return [v] { // =-
            return 1; // =-
        }();
    }
    return 0; // =1
}
int main(int n, char **)
{
    if (worked_out != 3) {
        struct Local {
            int get() { return 1; } // =-
        };
        auto never = [] {
            return 2; // =-
        };
        return Local().get() + never(); // =-
    }
    return size(n); // =1
}
