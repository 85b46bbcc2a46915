package cohort.internal.collective;

import cohort.Buf;
import cohort.Comm;
import cohort.Mpi;
import cohort.Op;
import cohort.internal.engine.Context;
import cohort.internal.runtime.ThreadRanks;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Jobs and probes that the tests of collectives share. */
final class Jobs {
  private Jobs() {}

  /** Each collective with each of its algorithms. */
  static Stream<Arguments> algorithms() {
    return Arrays.stream(Selection.values())
        .flatMap(
            family ->
                family.algorithms().stream().map(algorithm -> Arguments.of(family, algorithm)));
  }

  static Settings forcing(Selection family, Algorithm algorithm) {
    return Settings.ofThisJvm().with(Setting.ALGORITHMS, family + "=" + algorithm);
  }

  /** A process for each letter, on the host of that name. */
  static void onHosts(String hosts, int ranksPerProcess, Settings settings, Mpi.Program program) {
    ThreadRanks.run(
        hosts
            .chars()
            .mapToObj(host -> settings.with(Setting.HOST, Character.toString(host)))
            .toList(),
        ranksPerProcess,
        program);
  }

  static Context context(Comm comm) {
    return ((CollectiveCalls) comm).context();
  }

  /** A call of the family with root 0, on blocks of so many longs. */
  static Call call(Comm comm, Selection family, int count) {
    Buf one = Buf.of(new long[count]);
    Supplier<Buf> each = () -> Buf.of(new long[count * comm.size()]);
    Collective collective =
        family == Selection.REDUCE_SCATTER
            ? Collective.REDUCE_SCATTER_BLOCK
            : Collective.valueOf(family.name());
    Call call = Call.nonblocking(context(comm), collective).op(Op.SUM);
    return switch (family) {
      case BARRIER -> call;
      case BCAST -> call.recv(one);
      case GATHER, ALLGATHER -> call.send(one).recv(each.get());
      case SCATTER, REDUCE_SCATTER -> call.send(each.get()).recv(one);
      case ALLTOALL -> call.send(each.get()).recv(each.get());
      case REDUCE, ALLREDUCE, SCAN -> call.send(one).recv(Buf.of(new long[count]));
    };
  }

  static Schedule schedule(Call call, Settings settings) {
    Checks.check(call);
    return Planner.plan(new Key(call), call.context, Algorithms.of(settings));
  }
}
