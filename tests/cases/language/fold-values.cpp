// ABOUT: A fold over && or || is one condition as a plain value too, whatever the pack's length, and keeps its value.
// FLAGS: -std=c++17
template <class... T> bool all(T... v)
{
    return (... && v); // =4 b=2/2
}
template <class... T> int only(T... v)
{
    return (v || ...); // =1 b=1/2
}
template <class... T> bool none(T... v)
{
    if (!(... || (v > 0))) // =2 b=2/2
        return true; // =1
    return false; // =1
}
template <class... T> bool nothing(T... v)
{
    return (... && v); // =1 b=0/0
}
template <class... T> bool outside(T... v)
{
    return (... && (v < 0 || v > 9)); // =+ b=4/6
}
template <class... T> bool large(T... v)
{
    return (0 + ... + v) > 2 ? true : false; // =2 b=2/2
}
int main(int n, char **)
{
    int sum = all(n) + all(n, 0) + all(n, n, n) + all(); // =1
    sum += only(n + 6) + none(n) + none(-n, -n) + nothing(); // =1
    sum += outside(-n, n + 10) + outside(-n) + large(n) + large(n, n, n); // =1
    return sum != 15; // =1
}
