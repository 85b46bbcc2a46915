package cohort.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * A program whose every rank runs each public method of the subclasses. The API's state is static,
 * so it needs real processes, and one job for all the checks keeps that cheap.
 */
abstract class Checks {
  static final int RANKS = 3;
  static final Intracomm WORLD = MPI.COMM_WORLD;

  final int rank = WORLD.toCohort().rank();
  final int next = (rank + 1) % RANKS;
  final int previous = (rank + RANKS - 1) % RANKS;

  Checks() throws MPIException {}

  static List<Method> all() {
    return Stream.of(
            MessageChecks.class,
            DatatypeChecks.class,
            CollectiveChecks.class,
            CommChecks.class,
            FileChecks.class,
            WinChecks.class)
        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    WORLD.setErrhandler(MPI.ERRORS_RETURN);
    for (Method check : all()) {
      check.invoke(check.getDeclaringClass().getDeclaredConstructor().newInstance());
      WORLD.barrier();
      if (WORLD.getRank() == 0) {
        System.out.println(check.getName());
      }
    }
    MPI.Finalize();
  }

  static void assertFails(int errorClass, String cause, ThrowingCallable call) {
    assertThatExceptionOfType(MPIException.class)
        .isThrownBy(call)
        .withMessageContaining(cause)
        .satisfies(e -> assertThat(e.getErrorClass()).as(e.getMessage()).isEqualTo(errorClass));
  }

  static int[] ints(int... values) {
    return values;
  }
}
