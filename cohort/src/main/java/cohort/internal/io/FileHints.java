package cohort.internal.io;

import cohort.ErrorClass;
import cohort.Info;
import cohort.MpiException;
import java.util.Locale;
import java.util.Optional;

/**
 * The hints in force, which are equal on all ranks.
 *
 * @param blockBytes the unit in which the file is dealt to aggregators; 0 gives each one share
 */
record FileHints(
    int bufferBytes,
    int aggregators,
    long blockBytes,
    Choice aggregateWrites,
    Choice aggregateReads,
    Choice sieveWrites,
    Choice sieveReads,
    boolean mapping) {
  enum Choice {
    AUTOMATIC,
    ENABLE,
    DISABLE;

    String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final String BUFFER = "cb_buffer_size";
  private static final String NODES = "cb_nodes";
  private static final String BLOCK = "cb_block_size";
  private static final String BUFFERING = "collective_buffering";
  private static final String CB_WRITE = "romio_cb_write";
  private static final String CB_READ = "romio_cb_read";
  private static final String DS_WRITE = "romio_ds_write";
  private static final String DS_READ = "romio_ds_read";
  private static final String MAPPING = "cohort_mapping";
  private static final int LARGEST_BUFFER = 1 << 30;

  static FileHints defaults(Ranks ranks) {
    Choice auto = Choice.AUTOMATIC;
    return new FileHints(4 << 20, ranks.hosts, 0, auto, auto, auto, auto, true);
  }

  /** Collective: these hints with the given ones changed. */
  FileHints agreed(Info given, Ranks ranks) {
    FileHints[] changed = {this};
    ranks.all(() -> changed[0] = with(Faults.present(given, ErrorClass.INFO, "the info"), ranks));
    ranks.same(
        "hints",
        changed[0].asInfo().asMap().values().stream().mapToLong(String::hashCode).toArray());
    return changed[0];
  }

  private FileHints with(Info given, Ranks ranks) {
    Choice writes = aggregateWrites;
    Choice reads = aggregateReads;
    if (given.get(BUFFERING).isPresent()) {
      // The standard's hint says only that buffering may help.
      writes = given.flag(BUFFERING, true) ? Choice.AUTOMATIC : Choice.DISABLE;
      reads = writes;
    }
    return new FileHints(
        (int) Math.min(LARGEST_BUFFER, number(given, BUFFER, 1, bufferBytes)),
        (int) Math.min(ranks.size, number(given, NODES, 1, aggregators)),
        number(given, BLOCK, 0, blockBytes),
        choice(given, CB_WRITE, writes),
        choice(given, CB_READ, reads),
        choice(given, DS_WRITE, sieveWrites),
        choice(given, DS_READ, sieveReads),
        given.flag(MAPPING, mapping));
  }

  Choice aggregate(boolean writing) {
    return writing ? aggregateWrites : aggregateReads;
  }

  Info asInfo() {
    boolean buffering = aggregateWrites != Choice.DISABLE || aggregateReads != Choice.DISABLE;
    return Info.of(BUFFER, Integer.toString(bufferBytes))
        .with(NODES, Integer.toString(aggregators))
        .with(BLOCK, Long.toString(blockBytes))
        .with(BUFFERING, Boolean.toString(buffering))
        .with(CB_WRITE, aggregateWrites.text())
        .with(CB_READ, aggregateReads.text())
        .with(DS_WRITE, sieveWrites.text())
        .with(DS_READ, sieveReads.text())
        .with(MAPPING, Boolean.toString(mapping));
  }

  private static long number(Info given, String key, long least, long fallback) {
    long value = given.number(key).orElse(fallback);
    if (value < least) {
      throw new MpiException(
          ErrorClass.INFO_VALUE,
          "the hint %s is %d, but must be %d or more".formatted(key, value, least));
    }
    return value;
  }

  private static Choice choice(Info given, String key, Choice fallback) {
    Optional<String> value = given.get(key);
    if (value.isEmpty()) {
      return fallback;
    }
    for (Choice choice : Choice.values()) {
      if (choice.name().equalsIgnoreCase(value.get().strip())) {
        return choice;
      }
    }
    throw new MpiException(
        ErrorClass.INFO_VALUE,
        "the hint %s is \"%s\", but must be enable, disable or automatic"
            .formatted(key, value.get()));
  }
}
