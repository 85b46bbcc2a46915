/* The peer of WindowSpeed.java, which lists the cases. benchmarks/windows.sh builds and runs it. */
#include "timing.h"

enum { BURST = 64 };
static int target, n;
static double *out, *in;
static long one = 1, zero, old;
static MPI_Win win;
static MPI_Aint at;
static MPI_Datatype every_other;
static MPI_Group previous, next;
static MPI_Request request;

#define D MPI_DOUBLE
static void flush(void) { MPI_Win_flush(target, win); }
static void await(void) { MPI_Wait(&request, MPI_STATUS_IGNORE); }
static void store(void) { MPI_Put(out, n, D, target, at, n, D, win); }
static void put(void) { store(); flush(); }
static void get(void) { MPI_Get(in, n, D, target, at, n, D, win); flush(); }
static void acc(void) { MPI_Accumulate(out, n, D, target, at, n, D, MPI_SUM, win); flush(); }
static void allacc(void) { acc(); }
static void getacc(void) { MPI_Get_accumulate(out, n, D, in, n, D, target, at, n, D, MPI_SUM, win); flush(); }
static void fetchop(void) { MPI_Fetch_and_op(&one, &old, MPI_LONG, target, at, MPI_SUM, win); flush(); }
static void cas(void) { MPI_Compare_and_swap(&zero, &zero, &old, MPI_LONG, target, at, win); flush(); }
static void vput(void) { MPI_Put(out, n, D, target, at, 1, every_other, win); flush(); }
static void vget(void) { MPI_Get(in, n, D, target, at, 1, every_other, win); flush(); }
static void vacc(void) { MPI_Accumulate(out, n, D, target, at, 1, every_other, MPI_SUM, win); flush(); }
static void burst(void) { for (int i = 0; i < BURST; i++) store(); flush(); }
static void rput(void) { MPI_Rput(out, n, D, target, at, n, D, win, &request); await(); }
static void rget(void) { MPI_Rget(in, n, D, target, at, n, D, win, &request); await(); }
static void racc(void) { MPI_Raccumulate(out, n, D, target, at, n, D, MPI_SUM, win, &request); await(); }
static void fence(void) { store(); MPI_Win_fence(0, win); }
static void pscw(void) {
  MPI_Win_post(previous, 0, win);
  MPI_Win_start(next, 0, win);
  store();
  MPI_Win_complete(win);
  MPI_Win_wait(win);
}
static void lock(void) { MPI_Win_lock(MPI_LOCK_EXCLUSIVE, target, 0, win); store(); MPI_Win_unlock(target, win); }
static void sharedall(void) { MPI_Win_lock_all(0, win); MPI_Win_unlock_all(win); }
static void lockeach(void) {
  for (int i = 0; i < size; i++) MPI_Win_lock(MPI_LOCK_EXCLUSIVE, i, 0, win);
  for (int i = 0; i < size; i++) MPI_Win_unlock(i, win);
}
static void exclusiveall(void) { lockeach(); }

enum { OWN_EPOCH = 1, ALL_RANKS = 2 };
static const struct Case CASES[] = {
  CASE(put, 0), CASE(get, 0), CASE(acc, 0), CASE(getacc, 0), CASE(fetchop, 0), CASE(cas, 0), CASE(vput, 0), CASE(vget, 0),
  CASE(vacc, 0), CASE(burst, 0), CASE(rput, 0), CASE(rget, 0), CASE(racc, 0), CASE(allacc, ALL_RANKS),
  CASE(fence, OWN_EPOCH | ALL_RANKS), CASE(pscw, OWN_EPOCH | ALL_RANKS), CASE(lock, OWN_EPOCH),
  CASE(sharedall, OWN_EPOCH), CASE(exclusiveall, OWN_EPOCH), CASE(lockeach, OWN_EPOCH), {NULL, NULL, 0}};

static double *doubles(size_t count, double value) {
  double *memory = pages(count * sizeof(double));
  for (size_t i = 0; i < count; i++) memory[i] = value;
  return memory;
}

static void make_window(const char *spec, double *own, MPI_Aint bytes) {
  MPI_Aint address = 0, starts[size];
  if (strstr(spec, ":dynamic")) {
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_attach(win, own, bytes);
    MPI_Get_address(own, &address);
  } else if (strstr(spec, ":created")) {
    MPI_Win_create(own, bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  } else {
    MPI_Win_allocate(bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &own, &win);
    memset(own, 0, bytes);
  }
  MPI_Allgather(&address, 1, MPI_AINT, starts, 1, MPI_AINT, MPI_COMM_WORLD);
  at = starts[target];
}

static void measure(const char *spec) {
  const struct Case *c = find(CASES, spec, &n);
  n /= sizeof(double);
  target = c->call == allacc ? 0 : (rank + 1) % size;
  out = doubles(n, 1);
  in = doubles(n, 0);
  double *own = doubles(2 * n, 0);
  MPI_Type_vector(n, 1, 2, D, &every_other);
  MPI_Type_commit(&every_other);
  make_window(spec, own, 2 * n * sizeof(double));
  if (!(c->traits & OWN_EPOCH)) MPI_Win_lock_all(0, win);
  if (c->call == fence) MPI_Win_fence(0, win);
  report(spec, nothing, rank == 0 || c->traits & ALL_RANKS ? c->call : nothing);
  if (!(c->traits & OWN_EPOCH)) MPI_Win_unlock_all(win);
  MPI_Win_free(&win);
  MPI_Type_free(&every_other);
  free(out);
  free(in);
  free(own);
}

int main(int argc, char **argv) {
  MPI_Group all;
  start(&argc, &argv);
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Group_incl(all, 1, (int[]){(rank + size - 1) % size}, &previous);
  MPI_Group_incl(all, 1, (int[]){(rank + 1) % size}, &next);
  for (int i = 1; i < argc; i++) measure(argv[i]);
  return MPI_Finalize();
}
