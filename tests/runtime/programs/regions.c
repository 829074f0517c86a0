static void one(void) {}
static void two(void) {}
static int three(void) { return 1; }
static void first(void)
{
#pragma omp parallel num_threads(3)
    one();
}
static void second(void)
{
#pragma omp parallel for num_threads(3) schedule(dynamic, 2)
    for (int i = 0; i < 3000; i++)
        two();
}
static int third(void)
{
    int sum = 0;
#pragma omp parallel num_threads(3) reduction(task, + : sum)
    sum += three();
    return sum;
}
int regions(void)
{
    first();
    second();
    return third() != 3;
}
int main(void) { return regions(); }
