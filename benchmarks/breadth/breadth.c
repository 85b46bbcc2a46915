/* Breadth.java for native MPI libraries: the same arguments, and its first five columns. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cases.h"

enum { APART = 16, TRIPS = 200, MAX_ROUNDS = 4096, LINE_DOUBLES = 8 };
static const double ROUND_SECONDS = 0.002;
static const struct Case *current;
static atomic_long *lines;
static int rewrites, roots, room, degree, neighbors[2];

static long placement(void) {
  static long sent;
  if (rank > 1 || lines == MAP_FAILED) return 0;
  double best = 1;
  for (int batch = 0; batch < 4; batch++) {
    double start = MPI_Wtime();
    for (int trip = 0; trip < TRIPS; trip++) {
      sent++;
      if (rank == 0) atomic_store_explicit(&lines[0], sent, memory_order_release);
      while (lines[rank == 0 ? APART : 0] != sent) {}
      if (rank == 1) atomic_store_explicit(&lines[APART], sent, memory_order_release);
    }
    double took = MPI_Wtime() - start;
    if (took < best) best = took;
  }
  return best * 1e9 / TRIPS / 2;
}

static double combined(double value, MPI_Op op) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, DOUBLE, op, WORLD);
  return value;
}

static void repeat(long steps) {
  if (current->traits & PAIRED && peer >= size) return;
  root = 0;
  for (long i = 0; i < steps; i++) {
    for (int at = 0; rewrites && at < room; at += LINE_DOUBLES) ((volatile double *)out)[at] = out[at];
    current->step();
    if (++root == roots) root = 0;
  }
}

static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

static double seconds_per_step(double seconds) {
  double rounds[MAX_ROUNDS], spent = 0;
  int count = 0;
  for (long steps = size; (spent < seconds || count < 3) && count < MAX_ROUNDS;) {
    double start = MPI_Wtime();
    repeat(steps);
    double took = combined(MPI_Wtime() - start, MPI_MAX);
    spent += took;
    if (took < ROUND_SECONDS / 2) { steps *= 2; count = 0; } else rounds[count++] = took / steps;
  }
  qsort(rounds, count, sizeof(double), ascending);
  return rounds[count / 2];
}

static void refill(int seed) {
  for (int i = 0; i < room; i++) { out[i] = 1 + seed + 3 * rank + i % 101; in[i] = 0; }
}

static double check(void) {
  refill(1);
  repeat(1);
  double sum = 0;
  for (int i = 0; i < room; i++) sum += in[i] * (1 + rank + i % 103);
  return combined(current->step == exscan && rank == 0 ? 0 : sum, MPI_SUM);
}

static void prepare(const char *spec) {
  size_t length = strcspn(spec, ".:");
  for (current = CASES; current->name && (strncmp(current->name, spec, length) || current->name[length]);) current++;
  if (!current->name) { fprintf(stderr, "unknown case %s\n", spec); MPI_Abort(WORLD, 2); }
  int amount = atoi(strchr(spec, ':') + 1);
  n = current->traits & COUNTED ? 1 : amount / 8;
  blocks = current->traits & COUNTED ? amount : current->step == stream ? WINDOW : size;
  roots = current->traits & ROOTED ? size : 1;
  room = blocks * (n + 1);
  out = realloc(out, room * sizeof *out);
  in = realloc(in, room * sizeof *in);
  requests = realloc(requests, blocks * sizeof *requests);
  indices = realloc(indices, blocks * sizeof *indices);
  comms = realloc(comms, blocks * sizeof *comms);
  refill(0);
  for (int i = 0; i < size; i++) {
    counts[i] = n + i % 2; swaps[i] = n + (rank + i) % 2; starts[i] = i * (n + 1); bytes[i] = 8 * starts[i]; types[i] = DOUBLE;
  }
  for (int i = 0; i < degree; i++) { ring_counts[i] = counts[neighbors[i]]; ring_swaps[i] = swaps[neighbors[i]]; ring_bytes[i] = bytes[i]; }
  if (current->step == strided || current->step == indexed) make_type(current->step == strided);
  if (current->step == persistent && peer < size) {
    MPI_Send_init(out, n, DOUBLE, peer, 0, WORLD, &sending);
    MPI_Recv_init(in, n, DOUBLE, peer, 0, WORLD, &receiving);
  }
  form = strstr(spec, ".init:") ? PREPARING : strstr(spec, ".i:") ? NONBLOCKING : BLOCKING;
  if (form == PREPARING) { repeat(roots); form = PERSISTENT; }
}

static void release(void) {
  if (current->step == strided || current->step == indexed) MPI_Type_free(&type);
  if (current->step == persistent && peer < size) { MPI_Request_free(&sending); MPI_Request_free(&receiving); }
  for (int i = 0; i < roots && form == PERSISTENT; i++) MPI_Request_free(&requests[i]);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  peer = rank ^ 1;
  rewrites = getenv("BREADTH_REWRITE") != NULL;
  counts = calloc(4 * size, sizeof(int)), swaps = counts + size, starts = swaps + size, bytes = starts + size;
  types = calloc(size, sizeof *types);
  neighbors[0] = (rank + size - 1) % size, neighbors[1] = (rank + 1) % size, degree = size > 2 ? 2 : 1;
  int weights[] = {1, 1}, file = open(argv[1], O_RDWR);
  MPI_Dist_graph_create_adjacent(WORLD, degree, neighbors, weights, degree, neighbors, weights, MPI_INFO_NULL, 0, &ring);
  lines = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  for (int pass = atoi(argv[3]); pass > 0; pass--) {
    for (int i = 4; i < argc; i++) {
      prepare(argv[i]);
      long before = placement();
      double seconds = seconds_per_step(atof(argv[2]));
      long after = placement();
      double checksum = check();
      if (rank == 0) printf("%s %.4f %ld %ld %.0f\n", argv[i], seconds * 1e6, before, after, checksum);
      release();
    }
  }
  MPI_Comm_free(&ring);
  MPI_Finalize();
  return 0;
}
