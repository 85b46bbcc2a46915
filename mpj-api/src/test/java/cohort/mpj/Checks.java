package cohort.mpj;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpi.User_function;

/** A program whose every rank runs each public method of the classes that its arguments name. */
abstract class Checks {
  static final int RANKS = 4;

  final Intracomm world = MPI.COMM_WORLD;
  final int rank = world.Rank();
  final int next = (rank + 1) % RANKS;
  final int previous = (rank + RANKS - 1) % RANKS;

  static List<Method> of(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  public static void main(String[] args) throws Exception {
    for (String name : MPI.Init(args)) {
      Class<?> type = Class.forName(name);
      for (Method check : of(type)) {
        check.invoke(type.getDeclaredConstructor().newInstance());
        MPI.COMM_WORLD.Barrier();
        if (MPI.COMM_WORLD.Rank() == 0) {
          System.out.println(check.getName());
        }
      }
    }
    MPI.Finalize();
  }

  /** Passes data to the next rank, and receives the previous one's. */
  final Status pass(
      Object send,
      int offset,
      int count,
      Datatype type,
      Object recv,
      int at,
      int room,
      Datatype as) {
    Request sent = world.Isend(send, offset, count, type, next, 1);
    Status status = world.Recv(recv, at, room, as, previous, 1);
    sent.Wait();
    return status;
  }

  static int[] ints(int... values) {
    return values;
  }

  static int[] counting(int length) {
    return IntStream.range(0, length).toArray();
  }

  /** Joins strings. */
  static final class Join extends User_function {
    @Override
    public void Call(Object in, int from, Object inout, int to, int count, Datatype type) {
      for (int i = 0; i < count; i++) {
        ((Object[]) inout)[to + i] = "" + ((Object[]) in)[from + i] + ((Object[]) inout)[to + i];
      }
    }
  }
}
