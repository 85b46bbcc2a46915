/* The peer of FileSpeed.java, which lists the cases. benchmarks/files.sh builds and runs it. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIB = 1 << 20, ROUNDS = 7 };
static MPI_File file;
static char name[32], *out, *in;
static int bytes;

static double timed(long calls) {
  MPI_Barrier(MPI_COMM_WORLD);
  double seconds = -MPI_Wtime();
  for (long i = 0; i < calls; i++) {
    if (!strcmp(name, "checkpoint")) MPI_File_set_size(file, 0);
    if (!strncmp(name, "re", 2)) MPI_File_read_at_all(file, 0, in, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
    else MPI_File_write_at_all(file, 0, out, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  }
  seconds += MPI_Wtime();
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return seconds;
}

static int ascending(const void *a, const void *b) {
  double difference = *(const double *)a - *(const double *)b;
  return difference < 0 ? -1 : difference > 0;
}

static double median_call(void) {
  long calls = 1;
  for (double warm = 0, seconds; warm < 1; warm += seconds) {
    seconds = timed(calls);
    if (seconds < 0.02) calls *= 2;
  }
  double rounds[ROUNDS];
  for (int i = 0; i < ROUNDS; i++) rounds[i] = timed(calls) / calls;
  qsort(rounds, ROUNDS, sizeof *rounds, ascending);
  return rounds[ROUNDS / 2];
}

static void open_view(int n, int rank, int size) {
  MPI_Info hints;
  MPI_Info_create(&hints);
  MPI_Datatype tile, block;
  MPI_Offset start = 0;
  bytes = MIB;
  if (!strcmp(name, "read")) {
    MPI_Type_contiguous(n, MPI_BYTE, &block);
    MPI_Type_create_resized(block, 0, (MPI_Aint)size * n, &tile);
    start = (MPI_Offset)rank * n;
  } else if (!strcmp(name, "sparse")) {
    MPI_Type_contiguous(MIB, MPI_BYTE, &tile);
    start = (MPI_Offset)rank * 16 * MIB;
    if (n == 1) {
      MPI_Info_set(hints, "romio_cb_write", "enable");
      MPI_Info_set(hints, "cb_nodes", "1");
      MPI_Info_set(hints, "cb_buffer_size", "16777216");
    }
  } else {
    int sizes[] = {n, n, n}, mine[] = {n, n, n / size}, starts[] = {0, 0, n / size * rank};
    MPI_Type_create_subarray(3, sizes, mine, starts, MPI_ORDER_C, MPI_DOUBLE, &tile);
    MPI_Type_size(tile, &bytes);
  }
  MPI_Type_commit(&tile);
  int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  MPI_File_open(MPI_COMM_WORLD, "file-speed.tmp", mode, hints, &file);
  MPI_File_set_view(file, start, MPI_BYTE, tile, "native", hints);
}

int main(int argc, char **argv) {
  int rank, size, n;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  if (argc != 2 || sscanf(argv[1], "%31[a-z]:%d", name, &n) != 2) MPI_Abort(MPI_COMM_WORLD, 2);
  open_view(n, rank, size);
  size_t room = (size_t)bytes / 4096 * 4096 + 4096;
  out = memset(aligned_alloc(4096, room), 1 + rank, room);
  in = memset(aligned_alloc(4096, room), 0, room);
  MPI_File_write_at_all(file, 0, out, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  double seconds = median_call();
  MPI_File_read_at_all(file, 0, in, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
  if (memcmp(in, out, bytes)) MPI_Abort(MPI_COMM_WORLD, 1);
  if (rank == 0) printf("%s %.1f us\n", argv[1], seconds * 1e6);
  MPI_File_close(&file);
  return MPI_Finalize();
}
