/* EndpointSpeed.java's cases for a native MPI, on two processes under MPI_THREAD_MULTIPLE.
 * With no endpoints to be had, "own" gives each thread a communicator of its own. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 64, MOST_THREADS = 64 };
static const double SECONDS[] = {0.2, 0.5}; /* to warm up, and timed */

struct lane {
  MPI_Comm comm;
  int rank, tag, bytes, trips;
  double *out, *in;
  void (*batch)(struct lane *);
  double per_second;
};

static void bounce(struct lane *lane) {
  for (int half = 0; half < 2 * lane->trips; half++) {
    if (half % 2 == lane->rank) {
      MPI_Send(lane->out, lane->bytes, MPI_BYTE, 1 - lane->rank, 0, lane->comm);
    } else {
      MPI_Recv(lane->in, lane->bytes, MPI_BYTE, 1 - lane->rank, 0, lane->comm, MPI_STATUS_IGNORE);
      for (int i = 0; lane->in == lane->out && i < lane->bytes / 8; i += 8) lane->in[i]++;
    }
  }
}

static void window(struct lane *lane) {
  long values[WINDOW] = {0};
  MPI_Request requests[WINDOW];
  for (int i = 0; i < WINDOW; i++) {
    if (lane->rank == 0)
      MPI_Isend(&values[i], 1, MPI_LONG, 1, lane->tag, lane->comm, &requests[i]);
    else
      MPI_Irecv(&values[i], 1, MPI_LONG, 0, lane->tag, lane->comm, &requests[i]);
  }
  MPI_Waitall(WINDOW, requests, MPI_STATUSES_IGNORE);
}

static void *repeat(void *argument) {
  struct lane *lane = argument;
  for (int phase = 0; phase < 2; phase++) {
    double start = MPI_Wtime();
    long batches = 0, more;
    do {
      lane->batch(lane);
      batches++;
      if (lane->rank == 1) {
        more = MPI_Wtime() - start < SECONDS[phase];
        MPI_Send(&more, 1, MPI_LONG, 0, lane->tag, lane->comm);
      } else {
        MPI_Recv(&more, 1, MPI_LONG, 1, lane->tag, lane->comm, MPI_STATUS_IGNORE);
      }
    } while (more);
    lane->per_second = batches / (MPI_Wtime() - start);
  }
  return NULL;
}

static double ping_pong(int rank, int bytes, int update) {
  int trips = 4000000 / bytes;
  double *memory = memset(malloc(2 * (size_t)bytes), 1, 2 * (size_t)bytes);
  struct lane lane = {MPI_COMM_WORLD, rank, 0, bytes, trips < 4 ? 4 : trips > 1000 ? 1000 : trips,
                      memory, update ? memory : memory + bytes / 8, bounce, 0};
  repeat(&lane);
  free(memory);
  return 1e6 / lane.per_second / lane.trips / 2;
}

static double rate(int rank, int count, int own) {
  struct lane lanes[MOST_THREADS];
  pthread_t threads[MOST_THREADS];
  double per_second = 0;
  for (int i = 0; i < count; i++) {
    lanes[i] = (struct lane){.comm = MPI_COMM_WORLD, .rank = rank, .tag = i, .batch = window};
    if (own) MPI_Comm_dup(MPI_COMM_WORLD, &lanes[i].comm);
  }
  for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, repeat, &lanes[i]);
  for (int i = 0; i < count; i++) {
    pthread_join(threads[i], NULL);
    per_second += lanes[i].per_second;
  }
  return per_second * WINDOW / 1e6;
}

int main(int argc, char **argv) {
  int provided, rank, n;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 1; i < argc; i++) {
    int own = sscanf(argv[i], "own:%d", &n) == 1;
    int update = sscanf(argv[i], "update:%d", &n) == 1;
    int threaded = own || sscanf(argv[i], "shared:%d", &n) == 1;
    if (threaded ? provided != MPI_THREAD_MULTIPLE || n > MOST_THREADS
                 : !update && sscanf(argv[i], "pingpong:%d", &n) != 1) {
      fprintf(stderr, "cannot run %s\n", argv[i]);
      MPI_Abort(MPI_COMM_WORLD, 2);
    }
    double result = threaded ? rate(rank, n, own) : ping_pong(rank, n, update);
    if (rank == 0) printf(threaded ? "%s %.2f million/s\n" : "%s %.3f us\n", argv[i], result);
  }
  return MPI_Finalize();
}
