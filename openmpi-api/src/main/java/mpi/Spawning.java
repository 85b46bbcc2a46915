package mpi;

import cohort.Command;
import cohort.ErrorCodes;
import cohort.Spawned;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the arrays of a spawn into Cohort's commands, and back. */
final class Spawning {
  private Spawning() {}

  /** Null if one is missing, which every rank then hears of. */
  static @Nullable List<Command> commands(
      @Nullable String @Nullable [] names,
      String @Nullable [] @Nullable [] argv,
      int @Nullable [] counts,
      @Nullable Info @Nullable [] hints) {
    if (names == null || counts == null || counts.length < names.length) {
      return null;
    }
    List<Command> commands = new ArrayList<>();
    for (int i = 0; i < names.length; i++) {
      if (names[i] == null) {
        return null;
      }
      List<String> words = new ArrayList<>(List.of(names[i]));
      String[] arguments = argv == null || i >= argv.length ? null : argv[i];
      if (arguments != null) {
        // As in C, a null ends the arguments.
        words.addAll(Arrays.stream(arguments).takeWhile(Objects::nonNull).toList());
      }
      Info info = hints == null || i >= hints.length ? null : hints[i];
      commands.add(new Command(words, counts[i], Info.hints(info), false));
    }
    return commands;
  }

  static cohort.Comm spawn(
      cohort.Comm parents, @Nullable List<Command> commands, int root, int @Nullable [] errcodes) {
    int[] codes = errcodes == null ? new int[0] : errcodes;
    Arrays.fill(codes, MPI.ERR_SPAWN);
    Spawned spawned = parents.spawnMultiple(commands, root);
    List<Integer> started = spawned.errorCodes();
    Arrays.setAll(
        codes,
        i ->
            i < started.size() && started.get(i) != ErrorCodes.SUCCESS
                ? MPI.ERR_SPAWN
                : MPI.SUCCESS);
    return spawned.comm();
  }
}
