/* HeatSpeed.java for native MPI libraries. Usage: heat_speed SIDE:STEPS */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((optimize("O3"), target_clones("avx512f", "avx2", "default")))
static void relax(const double *here, double *restrict result, int side) {
  for (int i = 1; i < side - 1; i++) result[i] = 0.25 * (here[i - side] + here[i + side] + here[i - 1] + here[i + 1]);
}

int main(int argc, char **argv) {
  int rank, size, side = 0, steps = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  sscanf(argv[1], "%d:%d", &side, &steps);
  int rows = side / size, up = rank > 0 ? rank - 1 : MPI_PROC_NULL, down = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
  double *now = calloc((rows + 2) * side, sizeof(double)), *next = calloc((rows + 2) * side, sizeof(double));
  for (int i = 0; rank == 0 && i < side; i++) now[i] = next[i] = 1;
  double probe = 0, talking = 0;
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime();
  for (int step = 0; step < steps; step++) {
    double before = MPI_Wtime();
    MPI_Sendrecv(now + side, side, MPI_DOUBLE, up, 0, now + (rows + 1) * side, side, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(now + rows * side, side, MPI_DOUBLE, down, 1, now, side, MPI_DOUBLE, up, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (step % 10 == 0) MPI_Allreduce(now + side + side / 2, &probe, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    talking += MPI_Wtime() - before;
    for (int row = 1; row <= rows; row++) relax(now + row * side, next + row * side, side);
    double *spare = now;
    now = next;
    next = spare;
  }
  double seconds = MPI_Wtime() - start;
  if (rank == 0) printf("%s loop %.3f s, talking %.0f%%, probe %.9f\n", argv[1], seconds, 100 * talking / seconds, probe);
  MPI_Finalize();
  return 0;
}
