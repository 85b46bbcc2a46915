/* The cases of Cases.java, for native MPI libraries. Shape.java explains the variables. */
#include <mpi.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD
#define DOUBLE MPI_DOUBLE
#define IGNORE MPI_STATUS_IGNORE
enum { WINDOW = 32 };
static enum { BLOCKING, NONBLOCKING, PREPARING, PERSISTENT } form;
static int rank, size, peer, n, blocks, root;
static int *counts, *swaps, *starts, *bytes, *indices, ring_counts[2], ring_swaps[2];
static MPI_Aint ring_bytes[2];
static double *out, *in;
static MPI_Request sending, receiving, *requests;
static MPI_Datatype type, *types;
static MPI_Comm ring, *comms;

static void put(int block, int tag) { MPI_Send(out + block * n, n, DOUBLE, peer, tag, WORLD); }
static void get(int block, int tag) { MPI_Recv(in + block * n, n, DOUBLE, peer, tag, WORLD, IGNORE); }
static void iput(int i, int tag) { MPI_Isend(out + i * n, n, DOUBLE, peer, tag, WORLD, &requests[i]); }
static void iget(int i, int tag, int source) { MPI_Irecv(in + i * n, n, DOUBLE, source, tag, WORLD, &requests[i]); }
static void wait_all(int count) { MPI_Waitall(count, requests, MPI_STATUSES_IGNORE); }
static void start_and_wait(MPI_Request *request) { MPI_Start(request); MPI_Wait(request, IGNORE); }

static void make_type(int strided) {
  int runs = strided ? n : n / 2, *lengths = malloc(runs * sizeof(int)), *offsets = malloc(runs * sizeof(int));
  for (int i = 0; i < runs; i++) { lengths[i] = strided ? 1 : 1 + i % 3; offsets[i] = strided ? 2 * i : 4 * i; }
  MPI_Type_indexed(runs, lengths, offsets, DOUBLE, &type);
  MPI_Type_commit(&type);
  free(lengths);
  free(offsets);
}

#define ROUND_TRIP(name, send, recv) static void name(void) { if (rank % 2 == 0) { send; recv; } else { recv; send; } }
ROUND_TRIP(pingpong, put(0, 0), get(0, 0))
ROUND_TRIP(ssend, MPI_Ssend(out, n, DOUBLE, peer, 0, WORLD), get(0, 0))
ROUND_TRIP(anysource, put(0, 0), MPI_Recv(in, n, DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, IGNORE))
ROUND_TRIP(probe, put(0, 0), MPI_Status status; MPI_Probe(peer, MPI_ANY_TAG, WORLD, &status); get(0, status.MPI_TAG))
ROUND_TRIP(iprobe, put(0, 0), for (int found = 0; !found;) MPI_Iprobe(peer, 0, WORLD, &found, IGNORE); get(0, 0))
ROUND_TRIP(mprobe, put(0, 0), MPI_Message m; MPI_Mprobe(peer, 0, WORLD, &m, IGNORE); MPI_Mrecv(in, n, DOUBLE, &m, IGNORE))
ROUND_TRIP(persistent, start_and_wait(&sending), start_and_wait(&receiving))
ROUND_TRIP(indexed, MPI_Send(out, 1, type, peer, 0, WORLD), MPI_Recv(in, 1, type, peer, 0, WORLD, IGNORE))
static void strided(void) { indexed(); }
static void newtype(void) { make_type(0); indexed(); MPI_Type_free(&type); }
static void sendrecv(void) { MPI_Sendrecv(out, n, DOUBLE, peer, 0, in, n, DOUBLE, peer, 0, WORLD, IGNORE); }
static void halo(void) { iget(0, 0, peer); MPI_Isend(out, n, DOUBLE, peer, 0, WORLD, &requests[1]); wait_all(2); }
static void stream(void) {
  for (int i = 0; i < blocks; i++) rank % 2 ? iget(i, 0, peer) : iput(i, 0);
  wait_all(blocks);
  rank % 2 ? put(0, 1) : get(0, 1);
}

static void exchange(int source) {
  for (int i = 0; i < blocks; i++) iget(i, i, source);
  for (int i = 0; i < blocks; i++) put(i, i);
}
static void waitall(void) { exchange(peer); wait_all(blocks); }
static void wildcards(void) { exchange(MPI_ANY_SOURCE); wait_all(blocks); }
static void waitany(void) {
  exchange(peer);
  for (int left = blocks; left > 0; left--) MPI_Waitany(blocks, requests, indices, IGNORE);
}
static void waitsome(void) {
  exchange(peer);
  for (int left = blocks, done; left > 0; left -= done) MPI_Waitsome(blocks, requests, &done, indices, MPI_STATUSES_IGNORE);
}
static void unexpected(void) {
  for (int i = 0; i < blocks; i++) iput(i, i);
  for (int i = blocks - 1; i >= 0; i--) get(i, i);
  wait_all(blocks);
}

static void reduce_and_free(int i) { MPI_Allreduce(out + i * n, in + i * n, n, DOUBLE, MPI_SUM, comms[i]); MPI_Comm_free(&comms[i]); }
static void split(void) { MPI_Comm_split(WORLD, rank % 2, rank, comms); reduce_and_free(0); }
static void communicators(void) {
  for (int i = 0; i < blocks; i++) MPI_Comm_dup(WORLD, &comms[i]);
  for (int i = 0; i < blocks; i++) reduce_and_free(i);
}

#define COLLECTIVE(name, Blocking, Nonblocking, ...) static void name(void) { \
  switch (form) { \
    case BLOCKING: MPI_##Blocking(__VA_ARGS__); break; \
    case NONBLOCKING: MPI_##Nonblocking(__VA_ARGS__, requests); MPI_Wait(requests, IGNORE); break; \
    case PREPARING: MPI_##Blocking##_init(__VA_ARGS__, MPI_INFO_NULL, &requests[root]); break; \
    case PERSISTENT: start_and_wait(&requests[root]); \
  } }
COLLECTIVE(barrier, Barrier, Ibarrier, WORLD)
COLLECTIVE(bcast, Bcast, Ibcast, rank == root ? out : in, n, DOUBLE, root, WORLD)
COLLECTIVE(gather, Gather, Igather, out, n, DOUBLE, in, n, DOUBLE, root, WORLD)
COLLECTIVE(gatherv, Gatherv, Igatherv, out, counts[rank], DOUBLE, in, counts, starts, DOUBLE, root, WORLD)
COLLECTIVE(scatter, Scatter, Iscatter, out, n, DOUBLE, in, n, DOUBLE, root, WORLD)
COLLECTIVE(scatterv, Scatterv, Iscatterv, out, counts, starts, DOUBLE, in, counts[rank], DOUBLE, root, WORLD)
COLLECTIVE(allgather, Allgather, Iallgather, out, n, DOUBLE, in, n, DOUBLE, WORLD)
COLLECTIVE(allgatherv, Allgatherv, Iallgatherv, out, counts[rank], DOUBLE, in, counts, starts, DOUBLE, WORLD)
COLLECTIVE(alltoall, Alltoall, Ialltoall, out, n, DOUBLE, in, n, DOUBLE, WORLD)
COLLECTIVE(alltoallv, Alltoallv, Ialltoallv, out, swaps, starts, DOUBLE, in, swaps, starts, DOUBLE, WORLD)
COLLECTIVE(alltoallw, Alltoallw, Ialltoallw, out, swaps, bytes, types, in, swaps, bytes, types, WORLD)
COLLECTIVE(reduce, Reduce, Ireduce, out, in, n, DOUBLE, MPI_SUM, root, WORLD)
COLLECTIVE(allreduce, Allreduce, Iallreduce, out, in, n, DOUBLE, MPI_SUM, WORLD)
COLLECTIVE(reducescatterblock, Reduce_scatter_block, Ireduce_scatter_block, out, in, n, DOUBLE, MPI_SUM, WORLD)
COLLECTIVE(reducescatter, Reduce_scatter, Ireduce_scatter, out, in, counts, DOUBLE, MPI_SUM, WORLD)
COLLECTIVE(scan, Scan, Iscan, out, in, n, DOUBLE, MPI_SUM, WORLD)
COLLECTIVE(exscan, Exscan, Iexscan, out, in, n, DOUBLE, MPI_SUM, WORLD)
COLLECTIVE(nallgather, Neighbor_allgather, Ineighbor_allgather, out, n, DOUBLE, in, n, DOUBLE, ring)
COLLECTIVE(nallgatherv, Neighbor_allgatherv, Ineighbor_allgatherv, out, counts[rank], DOUBLE, in, ring_counts, starts, DOUBLE, ring)
COLLECTIVE(nalltoall, Neighbor_alltoall, Ineighbor_alltoall, out, n, DOUBLE, in, n, DOUBLE, ring)
COLLECTIVE(nalltoallv, Neighbor_alltoallv, Ineighbor_alltoallv, out, ring_swaps, starts, DOUBLE, in, ring_swaps, starts, DOUBLE, ring)
COLLECTIVE(nalltoallw, Neighbor_alltoallw, Ineighbor_alltoallw, out, ring_swaps, ring_bytes, types, in, ring_swaps, ring_bytes, types, ring)

enum { PAIRED = 1, COUNTED = 2, ROOTED = 4 };
#define CASE(name, traits) {#name, name, traits}
static const struct Case { const char *name; void (*step)(void); int traits; } CASES[] = {
  CASE(pingpong, PAIRED), CASE(ssend, PAIRED), CASE(anysource, PAIRED), CASE(probe, PAIRED), CASE(iprobe, PAIRED),
  CASE(mprobe, PAIRED), CASE(persistent, PAIRED), CASE(strided, PAIRED), CASE(indexed, PAIRED), CASE(newtype, PAIRED),
  CASE(sendrecv, PAIRED), CASE(halo, PAIRED), CASE(stream, PAIRED),
  CASE(waitall, PAIRED | COUNTED), CASE(wildcards, PAIRED | COUNTED), CASE(waitany, PAIRED | COUNTED),
  CASE(waitsome, PAIRED | COUNTED), CASE(unexpected, PAIRED | COUNTED), CASE(split, 0), {"comms", communicators, COUNTED},
  CASE(bcast, ROOTED), CASE(gather, ROOTED), CASE(gatherv, ROOTED), CASE(scatter, ROOTED), CASE(scatterv, ROOTED),
  CASE(reduce, ROOTED), CASE(barrier, 0), CASE(allgather, 0), CASE(allgatherv, 0), CASE(alltoall, 0), CASE(alltoallv, 0),
  CASE(alltoallw, 0), CASE(allreduce, 0), CASE(reducescatterblock, 0), CASE(reducescatter, 0), CASE(scan, 0),
  CASE(exscan, 0), CASE(nallgather, 0), CASE(nallgatherv, 0), CASE(nalltoall, 0), CASE(nalltoallv, 0), CASE(nalltoallw, 0),
  {NULL}};
