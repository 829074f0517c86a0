// ABOUT: A decision that chooses the array for a structured binding keeps its outcomes.
// FLAGS: -std=c++17
int main(int n, char **)
{
    int low[2] = {0, 1}, high[2] = {8, 9}; // =1
    auto [first, second] = n > 1 ? high : low; // =1 b=1/2
    return first + second != 1; // =1
}
