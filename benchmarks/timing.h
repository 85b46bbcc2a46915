/* The peer of Timing.java. It warms up for less time, having nothing to compile. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 7 };
static const double WARM_SECONDS = 0.05, ROUND_SECONDS = 0.005;
static int rank, size;

typedef void Call(void);
struct Case { const char *prefix; Call *call; int traits; };
#define CASE(name, traits) {#name ":", name, traits}

static void nothing(void) {}

static void start(int *argc, char ***argv) {
  MPI_Init(argc, argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
}

/* Finds NAME:NUMBER in a list that ends with a null prefix. */
static const struct Case *find(const struct Case *c, const char *spec, int *number) {
  while (c->prefix && strncmp(spec, c->prefix, strlen(c->prefix))) c++;
  if (!c->prefix) MPI_Abort(MPI_COMM_WORLD, 2);
  *number = atoi(spec + strlen(c->prefix));
  return c;
}

static void *pages(size_t bytes) { return aligned_alloc(4096, bytes / 4096 * 4096 + 4096); }

static double timed(Call *prepare, Call *call, long calls) {
  prepare();
  MPI_Barrier(MPI_COMM_WORLD);
  double seconds = -MPI_Wtime();
  for (long i = 0; i < calls; i++) call();
  seconds += MPI_Wtime();
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return seconds;
}

static int ascending(const void *a, const void *b) {
  double difference = *(const double *)a - *(const double *)b;
  return difference < 0 ? -1 : difference > 0;
}

static void report(const char *spec, Call *prepare, Call *call) {
  long calls = 1;
  for (double warm = 0, seconds; warm < WARM_SECONDS; warm += seconds) {
    seconds = timed(prepare, call, calls);
    if (seconds < ROUND_SECONDS) calls *= 2;
  }
  double rounds[ROUNDS];
  for (int i = 0; i < ROUNDS; i++) rounds[i] = timed(prepare, call, calls) / calls;
  qsort(rounds, ROUNDS, sizeof *rounds, ascending);
  if (rank == 0) printf("%s %.4f\n", spec, rounds[ROUNDS / 2] * 1e6);
  fflush(stdout);
}
