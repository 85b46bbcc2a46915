/* The peer of FileSpeed.java, which lists the cases. benchmarks/files.sh builds and runs it. */
#include "timing.h"

enum { MIB = 1 << 20 };
static MPI_File file;
static char *out, *in;
static int bytes;
static MPI_Request request;

#define OUT out, bytes, MPI_BYTE
#define IN in, bytes, MPI_BYTE
static void await(void) { MPI_Wait(&request, MPI_STATUS_IGNORE); }
static void readat(void) { MPI_File_read_at(file, 0, IN, MPI_STATUS_IGNORE); }
static void writeat(void) { MPI_File_write_at(file, 0, OUT, MPI_STATUS_IGNORE); }
static void readall(void) { MPI_File_read_at_all(file, 0, IN, MPI_STATUS_IGNORE); }
static void writeall(void) { MPI_File_write_at_all(file, 0, OUT, MPI_STATUS_IGNORE); }
static void ireadat(void) { MPI_File_iread_at(file, 0, IN, &request); await(); }
static void iwriteat(void) { MPI_File_iwrite_at(file, 0, OUT, &request); await(); }
static void ireadall(void) { MPI_File_iread_at_all(file, 0, IN, &request); await(); }
static void iwriteall(void) { MPI_File_iwrite_at_all(file, 0, OUT, &request); await(); }
static void shared(void) { MPI_File_write_shared(file, OUT, MPI_STATUS_IGNORE); }
static void ordered(void) { MPI_File_write_ordered(file, OUT, MPI_STATUS_IGNORE); }
static void checkpoint(void) { MPI_File_set_size(file, 0); writeall(); }
static void seek_start(void) { MPI_File_seek_shared(file, 0, MPI_SEEK_SET); }

enum { BLOCK, TURNS, SPARSE, CUBE, SHARED };
static const struct Case CASES[] = {
  {"read:", readall, TURNS}, {"write:", writeall, TURNS}, {"readalone:", readat, TURNS}, {"writealone:", writeat, TURNS},
  {"sparse:", writeall, SPARSE}, CASE(checkpoint, CUBE), {"restart:", readall, CUBE}, CASE(shared, SHARED),
  CASE(ordered, SHARED), CASE(readat, BLOCK), CASE(writeat, BLOCK), CASE(readall, BLOCK), CASE(writeall, BLOCK),
  CASE(ireadat, BLOCK), CASE(iwriteat, BLOCK), CASE(ireadall, BLOCK), CASE(iwriteall, BLOCK), {NULL, NULL, 0}};

static void open_view(int layout, int n) {
  MPI_Info hints;
  MPI_Info_create(&hints);
  MPI_Datatype tile, block;
  MPI_Offset first = layout == BLOCK || layout == TURNS ? (MPI_Offset)rank * n : 0;
  bytes = layout == TURNS || layout == SPARSE ? MIB : n;
  if (layout == TURNS) {
    MPI_Type_contiguous(n, MPI_BYTE, &block);
    MPI_Type_create_resized(block, 0, (MPI_Aint)size * n, &tile);
  } else if (layout == CUBE) {
    int sizes[] = {n, n, n}, mine[] = {n, n, n / size}, starts[] = {0, 0, n / size * rank};
    MPI_Type_create_subarray(3, sizes, mine, starts, MPI_ORDER_C, MPI_DOUBLE, &tile);
    MPI_Type_size(tile, &bytes);
  } else {
    MPI_Type_contiguous(bytes, MPI_BYTE, &tile);
  }
  if (layout == SPARSE) first = (MPI_Offset)rank * 16 * MIB;
  if (layout == SPARSE && n == 1) {
    MPI_Info_set(hints, "romio_cb_write", "enable");
    MPI_Info_set(hints, "cb_nodes", "1");
    MPI_Info_set(hints, "cb_buffer_size", "16777216");
  }
  MPI_Type_commit(&tile);
  int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  MPI_File_open(MPI_COMM_WORLD, "file-speed.tmp", mode, hints, &file);
  MPI_File_set_view(file, first, MPI_BYTE, tile, "native", hints);
}

static void measure(const char *spec) {
  int n;
  const struct Case *c = find(CASES, spec, &n);
  open_view(c->traits, n);
  out = memset(pages(bytes), c->traits == SHARED ? 1 : 1 + rank, bytes);
  in = memset(pages(bytes), 0, bytes);
  writeall();
  report(spec, c->traits == SHARED ? seek_start : nothing, c->call);
  readall();
  if (memcmp(in, out, bytes)) MPI_Abort(MPI_COMM_WORLD, 1);
  MPI_File_close(&file);
  MPI_Barrier(MPI_COMM_WORLD);
  free(out);
  free(in);
}

int main(int argc, char **argv) {
  start(&argc, &argv);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  for (int i = 1; i < argc; i++) measure(argv[i]);
  return MPI_Finalize();
}
