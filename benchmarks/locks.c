/* The loop of exclusive locks that stands in for an exclusive lock-all in a native MPI: the peer of
 * Locks.java. Build with mpicc -O2. The other ranks sleep, so that rank 0 has a core to itself. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 9 };
static const double ROUND_SECONDS = 0.02;

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double nanos_per_loop(MPI_Win win, int size) {
  long loops = 0;
  double start = MPI_Wtime();
  for (int batch = 1; MPI_Wtime() - start < ROUND_SECONDS; loops += batch, batch *= 2) {
    for (int i = 0; i < batch; i++) {
      for (int rank = 0; rank < size; rank++) MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, win);
      for (int rank = 0; rank < size; rank++) MPI_Win_unlock(rank, win);
    }
  }
  return (MPI_Wtime() - start) * 1e9 / loops;
}

int main(int argc, char **argv) {
  int rank, size, done = 0;
  void *base;
  MPI_Win win;
  MPI_Request all;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win);
  if (rank == 0) {
    double rounds[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) rounds[i] = nanos_per_loop(win, size);
    qsort(rounds, ROUNDS, sizeof *rounds, by_value);
    printf("%d ranks, ns: loop of locks %.1f\n", size, rounds[ROUNDS / 2]);
    fflush(stdout);
  }
  MPI_Ibarrier(MPI_COMM_WORLD, &all);
  while (MPI_Test(&all, &done, MPI_STATUS_IGNORE), !done) usleep(1000);
  MPI_Win_free(&win);
  MPI_Finalize();
  return 0;
}
