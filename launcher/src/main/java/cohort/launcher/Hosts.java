package cohort.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hosts with their slots, in the order of their first mention. */
final class Hosts {
  /** The most processes in a job, and so the most hosts or slots worth naming. */
  static final int MAX_PROCESSES = 100_000;

  private static final int MAX_FILE_BYTES = 16 << 20;

  private final SequencedMap<String, Integer> slots = new LinkedHashMap<>();
  private int total;

  /** The hosts that the options name, which may be none. */
  static Hosts namedBy(Segment options) {
    Hosts listed = new Hosts();
    for (String list : options.all(Flag.HOSTS)) {
      for (String entry : list.split(",", -1)) {
        listed.addLine(entry, "the host list \"" + list + "\"");
      }
      listed.requireAny("the host list \"" + list + "\"");
    }
    // As in Open MPI, a list given with a file is the part of it to use.
    return options.has(Flag.HOSTFILE) && listed.isEmpty()
        ? read(Path.of(options.all(Flag.HOSTFILE).getLast()))
        : listed;
  }

  /** The hosts of the batch job that this process runs in, which may be none. */
  static Hosts allocatedIn(Map<String, String> environment) {
    String slurm = environment.getOrDefault("SLURM_JOB_NODELIST", "");
    if (!slurm.isEmpty()) {
      return SlurmAllocation.parse(slurm, environment.getOrDefault("SLURM_TASKS_PER_NODE", ""));
    }
    String pbs = environment.getOrDefault("PBS_NODEFILE", "");
    return pbs.isEmpty() ? new Hosts() : read(Path.of(pbs));
  }

  static Hosts read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_FILE_BYTES + 1);
    } catch (IOException e) {
      String cause = e instanceof NoSuchFileException ? "it does not exist" : e.toString();
      throw new UsageException("cannot read the hostfile " + file + ": " + cause);
    }
    if (bytes.length > MAX_FILE_BYTES) {
      throw new UsageException(file + " is larger than a hostfile's limit of 16 MiB");
    }
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new UsageException(file + " is not UTF-8 text; save it as that");
    }
    Hosts hosts = new Hosts();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      hosts.addLine(lines.get(i), file + ", line " + (i + 1));
    }
    hosts.requireAny(file.toString());
    return hosts;
  }

  private void addLine(String line, String where) {
    String text = Syntax.BLANKS.matcher(line.split("#", 2)[0]).replaceAll(" ").strip();
    if (text.isEmpty()) {
      return;
    }
    Matcher entry = Syntax.ENTRY.matcher(text);
    if (!entry.matches()) {
      String shown = text.length() > 80 ? text.substring(0, 80) + "..." : text;
      throw new UsageException(
          where + ": \"" + shown + "\" is not HOST, HOST:SLOTS or HOST slots=SLOTS");
    }
    String count = entry.group("colon") != null ? entry.group("colon") : entry.group("slots");
    add(
        entry.group("host").replace("[", "").replace("]", ""),
        count == null
            ? 1
            : UsageException.requireNumber(where + ": the slot count", count, 1, MAX_PROCESSES));
  }

  /** Compiled only when there is something to parse. */
  private static final class Syntax {
    /** With the no-break and zero-width spaces and the byte-order mark that editors leave. */
    static final Pattern BLANKS = Pattern.compile("[\\s\\h\\u200b\\ufeff\\x1a]+");

    static final String NAME = "\\w[\\w.-]*|\\[[\\w:.%]+]|\\p{XDigit}*:\\p{XDigit}*:[\\w:.%]*";
    static final String MOST = "(?: max[-_]slots ?= ?\\d+)?";
    static final Pattern ENTRY =
        Pattern.compile(
            "(?<host>(?:\\w[\\w.-]*@)?(?:%s))(?: ?: ?(?<colon>[^ :]+)|%s slots ?= ?(?<slots>\\S+))?%s"
                .formatted(NAME, MOST, MOST),
            Pattern.CASE_INSENSITIVE);

    private Syntax() {}
  }

  private void requireAny(String where) {
    if (isEmpty()) {
      throw new UsageException(where + " names no host");
    }
  }

  void add(String host, int count) {
    total += count;
    if (total > MAX_PROCESSES) {
      throw new UsageException("the hosts have more than the limit of " + MAX_PROCESSES + " slots");
    }
    slots.put(host, slots.getOrDefault(host, 0) + count);
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  int totalSlots() {
    return total;
  }

  SequencedMap<String, Integer> slots() {
    return slots;
  }
}
