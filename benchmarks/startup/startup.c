/* The Java programs beside this, for native MPI libraries. Usage: startup Hello|Latency|Memory */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST = 500, LATER = 1000000, BYTES = 1024 };
static int rank, size;

static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

static void latency(void) {
  double *micros = calloc(FIRST + LATER, sizeof(double)), first = 0;
  long word = 0;
  MPI_Barrier(MPI_COMM_WORLD);
  for (int i = 0; i < FIRST + LATER; i++) {
    double start = MPI_Wtime();
    if (rank == 0) MPI_Send(&word, 1, MPI_LONG, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&word, 1, MPI_LONG, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&word, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD);
    micros[i] = (MPI_Wtime() - start) * 1e6 / 2;
  }
  for (int i = 0; i < FIRST; i++) first += micros[i] / FIRST;
  qsort(micros + FIRST, LATER, sizeof(double), ascending);
  if (rank == 0) printf("%.3f %.3f %.3f\n", first, micros[FIRST + LATER / 2], micros[FIRST + LATER - LATER / 1000]);
}

static void memory(void) {
  char *out = calloc(size, BYTES), *in = calloc(size, BYTES), line[256];
  for (int i = 0; i < 3; i++) MPI_Alltoall(out, BYTES, MPI_BYTE, in, BYTES, MPI_BYTE, MPI_COMM_WORLD);
  long kib[2] = {0};
  for (FILE *usage = fopen("/proc/self/smaps_rollup", "r"); fgets(line, sizeof line, usage);) {
    sscanf(line, "Pss: %ld", &kib[0]);
    sscanf(line, "Rss: %ld", &kib[1]);
  }
  MPI_Allreduce(MPI_IN_PLACE, kib, 2, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("%ld %ld\n", kib[0] / 1024 / size, kib[1] / 1024 / size);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (strcmp(argv[1], "Latency") == 0) latency();
  else if (strcmp(argv[1], "Memory") == 0) memory();
  else printf("Hello from %d of %d\n", rank, size);
  MPI_Finalize();
  return 0;
}
