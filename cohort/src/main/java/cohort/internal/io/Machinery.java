package cohort.internal.io;

import static cohort.FileMode.APPEND;
import static cohort.FileMode.CREATE;
import static cohort.FileMode.DELETE_ON_CLOSE;
import static cohort.FileMode.EXCLUSIVE;
import static cohort.FileMode.READ_ONLY;
import static cohort.FileMode.READ_WRITE;
import static cohort.FileMode.SEQUENTIAL;
import static cohort.FileMode.WRITE_ONLY;

import cohort.ErrorClass;
import cohort.FileMode;
import cohort.Info;
import cohort.MpiException;
import cohort.Op;
import cohort.ParallelView;
import cohort.internal.comm.RevocationRelay;
import cohort.internal.engine.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The parts of one rank's open file, and how they are put together and taken apart. */
final class Machinery {
  final Ranks ranks;
  final Set<FileMode> modes;
  final Storage storage;
  final Keeper keeper;
  final Direct direct;
  final TwoPhase twoPhase;

  /** Apart, since an independent transfer must not queue behind one that waits for other ranks. */
  final Lane independent;

  final Lane collective;

  /** This rank's pointer, in elementary types. */
  final AtomicLong pointer;

  volatile View view = new View(ParallelView.BYTES, true);

  private Machinery(
      Ranks ranks, Set<FileMode> modes, Storage storage, FileHints hints, long start) {
    this.ranks = ranks;
    this.modes = modes;
    this.storage = storage;
    boolean local = ranks.hosts == 1 && ranks.allreduce(storage.isLocal() ? 1 : 0, Op.MIN) == 1;
    pointer = new AtomicLong(start);
    keeper = new Keeper(ranks, start);
    direct = new Direct(storage, ranks, keeper, hints, local);
    independent = new Lane(ranks.context());
    collective = new Lane(ranks.context());
    twoPhase = new TwoPhase(ranks, direct, independent);
  }

  /** Collective. Rank 0 opens first, and alone creates. */
  static Machinery open(Context parent, Ranks ranks, Path path, Info info, FileMode[] given) {
    Set<FileMode> modes = EnumSet.noneOf(FileMode.class);
    Runnable readArguments =
        () -> {
          Faults.present(path, ErrorClass.BAD_FILE, "the path");
          for (FileMode mode : Faults.present(given, ErrorClass.AMODE, "the array of modes")) {
            modes.add(Faults.present(mode, ErrorClass.AMODE, "a mode"));
          }
          check(modes);
        };
    RevocationRelay.awaitAll(
        parent,
        ranks.context(),
        lobby -> new Ranks(lobby).all(readArguments),
        lobby -> new Ranks(lobby).same("modes", flags(modes)));
    FileHints hints = FileHints.defaults(ranks).agreed(info, ranks);
    List<Storage> opened = new ArrayList<>();
    long[] start = {0};
    try {
      ranks.first(() -> opened.add(Storage.open(path, options(modes, true))));
      ranks.all(
          () -> {
            if (opened.isEmpty()) {
              opened.add(Storage.open(path, options(modes, false)));
            }
            start[0] = modes.contains(APPEND) ? opened.getFirst().size() : 0;
          });
      Machinery machinery =
          new Machinery(
              ranks, Collections.unmodifiableSet(modes), opened.getFirst(), hints, start[0]);
      // Each rank has now used the path for the last time, so the program may rename the file.
      ranks.barrier();
      return machinery;
    } catch (RuntimeException e) {
      opened.forEach(Storage::close);
      throw e;
    }
  }

  private static long[] flags(Set<FileMode> modes) {
    return Arrays.stream(FileMode.values()).mapToLong(m -> modes.contains(m) ? 1 : 0).toArray();
  }

  private static void check(Set<FileMode> modes) {
    String rule = null;
    if (Stream.of(READ_ONLY, WRITE_ONLY, READ_WRITE).filter(modes::contains).count() != 1) {
      rule = "need exactly one of READ_ONLY, WRITE_ONLY and READ_WRITE";
    } else if (modes.contains(READ_ONLY) && (modes.contains(CREATE) || modes.contains(EXCLUSIVE))) {
      rule = "READ_ONLY rules out CREATE and EXCLUSIVE";
    } else if (modes.contains(READ_WRITE) && modes.contains(SEQUENTIAL)) {
      rule = "SEQUENTIAL rules out READ_WRITE";
    }
    if (rule != null) {
      throw new MpiException(ErrorClass.AMODE, "the modes are " + modes + ", but " + rule);
    }
  }

  private static Set<OpenOption> options(Set<FileMode> modes, boolean creating) {
    Set<OpenOption> options = new HashSet<>();
    if (!modes.contains(WRITE_ONLY)) {
      options.add(StandardOpenOption.READ);
    }
    if (!modes.contains(READ_ONLY)) {
      options.add(StandardOpenOption.WRITE);
    }
    if (creating && modes.contains(CREATE)) {
      options.add(
          modes.contains(EXCLUSIVE) ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
    }
    return options;
  }

  void checkAllows(boolean writing) {
    if (writing && modes.contains(READ_ONLY)) {
      throw new MpiException(ErrorClass.READ_ONLY, "the file was opened READ_ONLY");
    }
    if (!writing && modes.contains(WRITE_ONLY)) {
      throw new MpiException(ErrorClass.ACCESS, "the file was opened WRITE_ONLY");
    }
  }

  void checkSeekable() {
    if (modes.contains(SEQUENTIAL)) {
      throw new MpiException(
          ErrorClass.UNSUPPORTED_OPERATION,
          "the file was opened SEQUENTIAL, which allows only shared and ordered transfers");
    }
  }

  /**
   * Syncs and closes. The last rank deletes: on NFS, any earlier would pull the file from others.
   */
  void release() {
    boolean doomed = modes.contains(DELETE_ON_CLOSE);
    try (direct) {
      independent.drain();
      twoPhase.dropBuffers();
      if (!doomed) {
        storage.sync();
      }
    } finally {
      if (!doomed) {
        keeper.leave();
      } else if (keeper.leaveLast()) {
        delete(storage.path, false);
      }
    }
  }

  static void delete(Path path, boolean mustExist) {
    if (Files.isDirectory(Faults.present(path, ErrorClass.BAD_FILE, "the path"))) {
      throw new MpiException(ErrorClass.BAD_FILE, "it is a directory");
    }
    try {
      if (!Files.deleteIfExists(path) && mustExist) {
        throw new MpiException(ErrorClass.NO_SUCH_FILE, "no such file");
      }
    } catch (IOException e) {
      throw Faults.of(e);
    }
  }
}
