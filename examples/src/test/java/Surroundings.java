import cohort.Buf;
import cohort.Comm;
import cohort.Datatype;
import cohort.Session;
import cohort.Window;
import java.lang.foreign.Arena;

/** The names that the manual's fragments use without declaring them. */
abstract class Surroundings {
  static final int TAG = 0;

  Comm world;
  Comm comm;
  Session session;
  Window near;
  Window far;
  Arena arena;
  Datatype type;

  Buf header;
  Buf body;
  Buf toRank0;
  Buf toRank1;
  Buf fromRank0;
  Buf fromRank1;

  int root;
  int source;
  int dest;
  int target;
  int right;
  int next;
  int neighbour;
  int remote;
  int worker;

  int rows;
  int columns;
  long offset;
  long count;
  long hits;
  long limit;
  long[] counts;
  long[] displacements;
  long[] sizes;
  long[] subsizes;
  long[] starts;

  double[] all;
  double[] block;
  double[] cells;
  double[] edge;
  double[] field;
  double[] grid;
  double[] halo;
  double[] mine;
  double[] row;
  double[] sums;
  double[] work;

  interface Main {}

  interface Worker {}

  abstract void step(Comm comm);

  abstract void fill(double[] data, int part);

  abstract void use(double[] data, int part);

  abstract double[] answer(double[] question);

  abstract long countPrimes(long limit);
}
