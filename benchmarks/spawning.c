/* The rounds of Spawning.java for a native MPI:
 * mpirun -np 1 --oversubscribe --mca pml ob1 --mca btl_tcp_if_include lo ./spawning */
#include <mpi.h>
#include <stdio.h>

enum { ROUNDS = 7 };

int main(int argc, char **argv) {
  MPI_Comm other;
  int word = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_get_parent(&other);
  if (other != MPI_COMM_NULL) {
    MPI_Recv(&word, 1, MPI_INT, 0, 0, other, MPI_STATUS_IGNORE);
    MPI_Send(&word, 1, MPI_INT, 0, 0, other);
    MPI_Comm_disconnect(&other);
    return MPI_Finalize();
  }
  printf("spawn 2, exchange, disconnect, ms a round:");
  for (int round = 0; round < ROUNDS; round++) {
    double start = MPI_Wtime();
    MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other,
                   MPI_ERRCODES_IGNORE);
    for (int child = 0; child < 2; child++) {
      MPI_Send(&word, 1, MPI_INT, child, 0, other);
      MPI_Recv(&word, 1, MPI_INT, child, 0, other, MPI_STATUS_IGNORE);
    }
    MPI_Comm_disconnect(&other);
    printf(" %.0f", (MPI_Wtime() - start) * 1e3);
    fflush(stdout);
  }
  printf("\n");
  return MPI_Finalize();
}
