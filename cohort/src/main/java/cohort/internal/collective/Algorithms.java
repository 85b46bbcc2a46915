package cohort.internal.collective;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes a collective for a team, by the algorithm that is forced or that {@link Selection} picks.
 * An input and an output are the same region or disjoint. What only a root has is ignored on other
 * ranks.
 */
final class Algorithms {
  /** The input's blocks are adjacent. */
  interface ReduceScatter {
    void write(Team team, Region[] in, Region out);
  }

  interface Allgather {
    void write(Team team, Region in, Region[] out);
  }

  private final Map<Selection, Algorithm> forced = new EnumMap<>(Selection.class);

  private Algorithms() {}

  static Algorithms of(Settings settings) {
    Algorithms algorithms = new Algorithms();
    for (String entry : settings.text(Setting.ALGORITHMS).split(",", -1)) {
      if (!entry.isBlank()) {
        String[] words = entry.split("=", 2);
        Selection collective =
            named(words[0], Arrays.asList(Selection.values()), "collective", settings);
        algorithms.forced.put(
            collective,
            named(
                words.length == 2 ? words[1] : "",
                collective.algorithms(),
                "algorithm for " + words[0].strip(),
                settings));
      }
    }
    return algorithms;
  }

  private static <T extends Enum<T>> T named(
      String word, List<T> choices, String what, Settings settings) {
    for (T choice : choices) {
      if (choice.name().replace("_", "").equalsIgnoreCase(word.strip().replace("_", ""))) {
        return choice;
      }
    }
    throw settings.refuse(
        Setting.ALGORITHMS,
        "a list of collective=algorithm, where the "
            + what
            + " is one of "
            + choices.toString().toLowerCase(Locale.ROOT));
  }

  private Algorithm pick(Selection collective, Team team, long bytes) {
    return collective.pick(team, bytes, forced.get(collective));
  }

  void barrier(Team team) {
    switch (pick(Selection.BARRIER, team, 0)) {
      case HOSTS -> HostBarrier.write(team);
      case DIRECT -> DisseminationBarrier.write(team, team.size);
      case TREE -> TreeBarrier.write(team, Tree.WIDE);
      default -> DisseminationBarrier.write(team, 2);
    }
  }

  void bcast(Team team, Region data, int root) {
    switch (pick(Selection.BCAST, team, data.bytes())) {
      case HOSTS -> HostBcast.write(team, data, root);
      case TREE -> TreeBcast.write(team, data, root, Tree.WIDE);
      case PIPELINE -> TreeBcast.writeInPieces(team, data, root, Tree.WIDE);
      case SPLIT -> SplitBcast.write(team, data, root);
      default -> TreeBcast.write(team, data, root, 2);
    }
  }

  /** The blocks are equal. */
  void gather(Team team, Region in, Region[] out, int root) {
    switch (pick(Selection.GATHER, team, in.bytes())) {
      case HOSTS -> HostGather.write(team, in, out, root);
      case BINOMIAL -> BinomialGather.write(team, in, out, root);
      default -> FlatGather.write(team, in, out, root);
    }
  }

  /** The blocks are equal. */
  void scatter(Team team, Region[] in, Region out, int root) {
    switch (pick(Selection.SCATTER, team, out.bytes())) {
      case HOSTS -> HostScatter.write(team, in, out, root);
      case BINOMIAL -> BinomialScatter.write(team, in, out, root);
      default -> FlatScatter.write(team, in, out, root);
    }
  }

  void allgather(Team team, Region in, Region[] out) {
    switch (pick(Selection.ALLGATHER, team, Region.total(Region.sizes(out)))) {
      case HOSTS -> HostAllgather.write(team, in, out);
      case TREE -> TreeAllgather.write(team, in, out);
      case BRUCK -> BruckAllgather.write(team, in, out);
      case RING -> RingAllgather.write(team, in, out);
      default -> DirectAllgather.write(team, in, out);
    }
  }

  /** The blocks are equal, and the input is not the output. */
  void alltoall(Team team, Region[] in, Region[] out) {
    switch (pick(Selection.ALLTOALL, team, in[0].bytes())) {
      case HOSTS -> HostAlltoall.write(team, in, out);
      case BRUCK -> BruckAlltoall.write(team, in, out);
      default -> DirectAlltoall.write(team, in, out);
    }
  }

  void reduce(Team team, Region in, Region out, int root) {
    if (team.size == 1) {
      team.copy(in, out);
      return;
    }
    switch (pick(Selection.REDUCE, team, in.bytes())) {
      case HOSTS -> HostReduce.write(team, in, out, root);
      case TREE -> TreeReduce.write(team, in, out, root, Tree.WIDE);
      case SPLIT -> SplitReduce.write(team, in, out, root);
      default -> TreeReduce.write(team, in, out, root, 2);
    }
  }

  void allreduce(Team team, Region in, Region out) {
    if (team.size == 1) {
      team.copy(in, out);
      return;
    }
    switch (pick(Selection.ALLREDUCE, team, in.bytes())) {
      case HOSTS -> HostAllreduce.write(team, in, out);
      case DIRECT -> DirectAllreduce.write(team, in, out);
      case TREE -> TreeAllreduce.write(team, in, out);
      case SPLIT ->
          SplitAllreduce.write(team, in, out, DirectReduceScatter::write, DirectAllgather::write);
      case HALVING ->
          SplitAllreduce.write(team, in, out, HalvingReduceScatter::write, BruckAllgather::write);
      case RING ->
          SplitAllreduce.write(team, in, out, RingReduceScatter::write, RingAllgather::write);
      default -> DoublingAllreduce.write(team, in, out);
    }
  }

  /** The input's blocks are adjacent, and the output is this rank's own or none of them. */
  void reduceScatter(Team team, Region[] in, Region out) {
    if (team.size == 1) {
      team.copy(in[0], out);
      return;
    }
    switch (pick(Selection.REDUCE_SCATTER, team, Region.join(in).bytes())) {
      case HOSTS -> HostReduceScatter.write(team, in, out);
      case TREE -> TreeReduceScatter.write(team, in, out);
      case HALVING -> HalvingReduceScatter.write(team, in, out);
      case RING -> RingReduceScatter.write(team, in, out);
      default -> DirectReduceScatter.write(team, in, out);
    }
  }

  /** If it is exclusive, the first rank's output is not touched. */
  void scan(Team team, Region in, Region out, boolean exclusive) {
    switch (pick(Selection.SCAN, team, in.bytes())) {
      case HOSTS -> HostScan.write(team, in, out, exclusive);
      case CHAIN -> ChainScan.write(team, in, out, exclusive);
      default -> DoublingScan.write(team, in, out, exclusive);
    }
  }
}
