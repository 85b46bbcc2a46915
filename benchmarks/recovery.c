/* Recovery.java in C, for Open MPI's ULFM. */
#include <mpi.h>
#include <mpi-ext.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { VICTIM = 1, NOTICE_NANOS = 500000000, SECOND = 1000000000 };

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * SECOND + time.tv_nsec;
}

int main(int argc, char **argv) {
  int rank, one = 1, count;
  MPI_Comm world = MPI_COMM_WORLD, survivors;
  MPI_Init(&argc, &argv);
  MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
  MPI_Comm_rank(world, &rank);
  for (int i = 0; i < 1000; i++) MPI_Allreduce(&one, &count, 1, MPI_INT, MPI_SUM, world);
  long kill = now() + NOTICE_NANOS;
  MPI_Bcast(&kill, 1, MPI_LONG, VICTIM, world);
  if (rank == VICTIM) {
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){kill / SECOND, kill % SECOND}, NULL);
    raise(SIGKILL);
  }
  if (MPI_Allreduce(&one, &count, 1, MPI_INT, MPI_SUM, world) != MPI_SUCCESS) MPIX_Comm_revoke(world);
  MPIX_Comm_shrink(world, &survivors);
  MPI_Allreduce(&one, &count, 1, MPI_INT, MPI_SUM, survivors);
  long nanos = now() - kill;
  MPI_Allreduce(MPI_IN_PLACE, &nanos, 1, MPI_LONG, MPI_MAX, survivors);
  MPI_Comm_rank(survivors, &rank);
  if (rank == 0) printf("%.1f ms, %d survivors\n", nanos / 1e6, count);
  fflush(stdout);
  MPI_Finalize();
  return 0;
}
