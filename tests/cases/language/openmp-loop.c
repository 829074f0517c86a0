// ABOUT: The header of an OpenMP loop is a statement with a condition, and an atomic is a statement.
// ONLY: gcc
// FLAGS: -fopenmp
int main(void)
{
    int sum = 0;
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 6; i++) { // =6 b=2/2
#pragma omp atomic
        sum += i; // =6
    }
    return sum != 15; // =1
}
