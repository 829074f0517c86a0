#include <mpi.h>
static volatile int sink;
static void work(void) { sink = 1; }
int main(int argc, char **argv)
{
    int rank = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 10 * (rank + 1); i++)
        work();
    return MPI_Finalize();
}
