/* HeatSpeed.java for native MPI libraries. Usage: heat_speed SIDE STEPS */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((optimize("O3"), target_clones("avx512f", "avx2", "default")))
static void relax(const double *here, double *restrict result, int side) {
  for (int i = 1; i < side - 1; i++) result[i] = 0.25 * (here[i - side] + here[i + side] + here[i - 1] + here[i + 1]);
}

int main(int argc, char **argv) {
  int rank, size, side = atoi(argv[1]), half = atoi(argv[2]) / 2;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int rows = side / size, up = rank > 0 ? rank - 1 : MPI_PROC_NULL, down = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
  double *now = calloc((rows + 2) * side, sizeof(double)), *next = calloc((rows + 2) * side, sizeof(double));
  for (int i = 0; rank == 0 && i < side; i++) now[i] = next[i] = 1;
  double probe = 0, talking = 0;
  MPI_Barrier(MPI_COMM_WORLD);
  double start = MPI_Wtime(), middle = start;
  for (int step = 0; step < 2 * half; step++) {
    double before = MPI_Wtime();
    if (step == half) middle = before, talking = 0;
    MPI_Sendrecv(now + side, side, MPI_DOUBLE, up, 0, now + (rows + 1) * side, side, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(now + rows * side, side, MPI_DOUBLE, down, 1, now, side, MPI_DOUBLE, up, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (step % half % 10 == 0) MPI_Allreduce(now + side + side / 2, &probe, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    talking += MPI_Wtime() - before;
    for (int row = 1; row <= rows; row++) relax(now + row * side, next + row * side, side);
    double *spare = now;
    now = next;
    next = spare;
  }
  double end = MPI_Wtime();
  if (rank == 0) printf("%.3f %.3f %.0f %.9f\n", end - start, end - middle, 100 * talking / (end - middle), probe);
  MPI_Finalize();
  return 0;
}
