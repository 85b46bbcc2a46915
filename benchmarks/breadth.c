/* The cases of Breadth.java, for native MPI libraries. Usage: breadth CASE:BYTES... */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MANY = 1000, ROUNDS = 7 };
#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
static int rank, size, peer, n, turn, *counts, *starts;
static char *out, *in;
static MPI_Request sending, receiving;
static MPI_Datatype irregular;
static MPI_Win win;

#define ROUND_TRIP(send, recv) if (rank % 2 == 0) { send; recv; } else { recv; send; }
static void plain_send(void) { MPI_Send(out, n, MPI_DOUBLE, peer, 0, WORLD); }
static void probe_and_recv(void) {
  MPI_Status status;
  int count;
  MPI_Probe(peer, 0, WORLD, &status);
  MPI_Get_count(&status, MPI_DOUBLE, &count);
  MPI_Recv(in, count, MPI_DOUBLE, peer, 0, WORLD, IGNORE);
}
static void start_and_wait(MPI_Request *request) { MPI_Start(request); MPI_Wait(request, IGNORE); }

static void ssend(void) { ROUND_TRIP(MPI_Ssend(out, n, MPI_DOUBLE, peer, 0, WORLD), MPI_Recv(in, n, MPI_DOUBLE, peer, 0, WORLD, IGNORE)) }
static void anysource(void) { ROUND_TRIP(plain_send(), MPI_Recv(in, n, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, IGNORE)) }
static void probe(void) { ROUND_TRIP(plain_send(), probe_and_recv()) }
static void persistent(void) { ROUND_TRIP(start_and_wait(&sending), start_and_wait(&receiving)) }
static void indexed(void) { ROUND_TRIP(MPI_Send(out, 1, irregular, peer, 0, WORLD), MPI_Recv(in, 1, irregular, peer, 0, WORLD, IGNORE)) }
static void sendrecv(void) { MPI_Sendrecv(out, n, MPI_DOUBLE, peer, 0, in, n, MPI_DOUBLE, peer, 0, WORLD, IGNORE); }
static void halo(void) {
  MPI_Request requests[2];
  MPI_Irecv(in, n, MPI_DOUBLE, peer, 0, WORLD, &requests[0]);
  MPI_Isend(out, n, MPI_DOUBLE, peer, 0, WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}
static void waitany(void) {
  MPI_Request requests[MANY];
  for (int i = 0; i < MANY; i++) MPI_Irecv(in, n, MPI_DOUBLE, peer, i, WORLD, &requests[i]);
  for (int i = 0; i < MANY; i++) MPI_Send(out, n, MPI_DOUBLE, peer, i, WORLD);
  for (int i = 0, index; i < MANY; i++) MPI_Waitany(MANY, requests, &index, IGNORE);
}
static void bcast(void) { MPI_Bcast(in, n, MPI_DOUBLE, turn++ % size, WORLD); }
static void reduce(void) { MPI_Reduce(out, in, n, MPI_DOUBLE, MPI_SUM, turn++ % size, WORLD); }
static void allreduce(void) { MPI_Allreduce(out, in, n, MPI_DOUBLE, MPI_SUM, WORLD); }
static void iallreduce(void) {
  MPI_Request request;
  MPI_Iallreduce(out, in, n, MPI_DOUBLE, MPI_SUM, WORLD, &request);
  MPI_Wait(&request, IGNORE);
}
static void scan(void) { MPI_Scan(out, in, n, MPI_DOUBLE, MPI_SUM, WORLD); }
static void reducescatter(void) { MPI_Reduce_scatter_block(out, in, n, MPI_DOUBLE, MPI_SUM, WORLD); }
static void gather(void) { MPI_Gather(out, n, MPI_DOUBLE, in, n, MPI_DOUBLE, turn++ % size, WORLD); }
static void scatter(void) { MPI_Scatter(out, n, MPI_DOUBLE, in, n, MPI_DOUBLE, turn++ % size, WORLD); }
static void allgather(void) { MPI_Allgather(out, n, MPI_DOUBLE, in, n, MPI_DOUBLE, WORLD); }
static void allgatherv(void) { MPI_Allgatherv(out, n, MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, WORLD); }
static void alltoallv(void) { MPI_Alltoallv(out, counts, starts, MPI_DOUBLE, in, counts, starts, MPI_DOUBLE, WORLD); }
static void split(void) { MPI_Comm comm; MPI_Comm_split(WORLD, rank % 2, rank, &comm); MPI_Comm_free(&comm); }
static void fence(void) { MPI_Put(out, n, MPI_DOUBLE, peer, 0, n, MPI_DOUBLE, win); MPI_Win_fence(0, win); }
static void accumulate(void) { MPI_Accumulate(out, n, MPI_DOUBLE, peer, 0, n, MPI_DOUBLE, MPI_SUM, win); MPI_Win_fence(0, win); }

#define CASE(name) {#name, name}
static const struct { const char *name; void (*call)(void); } CASES[] = {
  CASE(ssend), CASE(anysource), CASE(probe), CASE(persistent), CASE(indexed), CASE(sendrecv), CASE(halo), CASE(waitany),
  CASE(bcast), CASE(reduce), CASE(allreduce), CASE(iallreduce), CASE(scan), CASE(reducescatter), CASE(gather),
  CASE(scatter), CASE(allgather), CASE(allgatherv), CASE(alltoallv), CASE(split), CASE(fence), CASE(accumulate)};

static double timed(void (*call)(void), long calls) {
  MPI_Barrier(WORLD);
  double seconds = -MPI_Wtime();
  for (long i = 0; i < calls; i++) call();
  seconds += MPI_Wtime();
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, WORLD);
  return seconds;
}
static int ascending(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }
static double seconds_per_call(void (*call)(void)) {
  long calls = 1;
  for (double warm = 0; warm < 0.1;) {
    double seconds = timed(call, calls);
    warm += seconds;
    calls *= seconds < 0.01 ? 2 : 1;
  }
  double rounds[ROUNDS];
  for (int i = 0; i < ROUNDS; i++) rounds[i] = timed(call, calls) / calls;
  qsort(rounds, ROUNDS, sizeof(double), ascending);
  return rounds[ROUNDS / 2];
}

static void make_irregular(void) {
  int *lengths = calloc(n, sizeof(int)), *offsets = calloc(n, sizeof(int));
  for (int i = 0; i < n / 2; i++) { lengths[i] = 1 + i % 3; offsets[i] = 4 * i; }
  MPI_Type_indexed(n / 2, lengths, offsets, MPI_DOUBLE, &irregular);
  MPI_Type_commit(&irregular);
  free(lengths);
  free(offsets);
}

static void run(const char *spec) {
  char name[32];
  int bytes = 8;
  sscanf(spec, "%31[a-z]:%d", name, &bytes);
  size_t c = 0, known = sizeof CASES / sizeof *CASES, room = 4ul * bytes * size;
  while (c < known && strcmp(CASES[c].name, name)) c++;
  if (c == known) { fprintf(stderr, "unknown case %s\n", spec); MPI_Abort(WORLD, 2); }
  void (*call)(void) = CASES[c].call;
  n = bytes / 8;
  out = memset(malloc(room), 1, room);
  in = memset(malloc(room), 1, room);
  for (int i = 0; i < size; i++) { counts[i] = n; starts[i] = i * n; }
  MPI_Send_init(out, n, MPI_DOUBLE, peer, 0, WORLD, &sending);
  MPI_Recv_init(in, n, MPI_DOUBLE, peer, 0, WORLD, &receiving);
  if (call == indexed) make_irregular();
  void *base;
  int onesided = call == fence || call == accumulate;
  if (onesided) { MPI_Win_allocate(bytes, 1, MPI_INFO_NULL, WORLD, &base, &win); MPI_Win_fence(0, win); }
  double seconds = seconds_per_call(call);
  if (rank == 0) printf("%s %.4f\n", spec, seconds * 1e6);
  if (onesided) MPI_Win_free(&win);
  if (call == indexed) MPI_Type_free(&irregular);
  MPI_Request_free(&sending);
  MPI_Request_free(&receiving);
  free(out);
  free(in);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  peer = rank ^ 1;
  counts = calloc(size, sizeof(int));
  starts = calloc(size, sizeof(int));
  for (int i = 1; i < argc; i++) run(argv[i]);
  MPI_Finalize();
  return 0;
}
