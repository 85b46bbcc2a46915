package cohort.internal.spawn;

import static java.nio.charset.StandardCharsets.UTF_8;

import cohort.ErrorClass;
import cohort.MpiException;
import cohort.internal.os.Host;
import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Published names, as files in a folder that only their user can read. A file has three lines: the
 * publisher's host, its process id and start, and the port. One whose publisher has died counts for
 * nothing, and is removed by whoever finds it. Thread-safe.
 */
final class NameService {
  private static final Duration PROBE = Duration.ofSeconds(5);

  private final Settings settings;

  /** What this process has published. */
  private final Map<String, String> ports = new ConcurrentHashMap<>();

  /** Names that went with their port, and that a program may still unpublish. */
  private final Map<String, String> lapsed = new ConcurrentHashMap<>();

  NameService(Settings settings) {
    this.settings = settings;
  }

  private interface Change<T> {
    T apply(Path entry) throws IOException;
  }

  void publish(String service, String port) {
    if (port == null) {
      throw new MpiException(ErrorClass.PORT, "the port's name is null");
    }
    String text =
        Host.identity(Host.name()) + "\n" + describe(ProcessHandle.current()) + "\n" + port.strip();
    Path _ =
        locked(
            service,
            entry -> {
              if (read(entry).isPresent()) {
                throw new MpiException(
                    ErrorClass.SERVICE, "the name \"" + service + "\" is published already");
              }
              return Files.writeString(entry, text);
            });
    ports.put(service, port.strip());
    lapsed.remove(service);
  }

  Optional<String> lookup(String service) {
    return locked(service, this::read);
  }

  void unpublish(String service, String port) {
    if (service != null && port != null && lapsed.remove(service, port.strip())) {
      return;
    }
    if (service == null || port == null || !ports.remove(service, port.strip())) {
      throw new MpiException(
          ErrorClass.SERVICE, "this process has not published \"" + service + "\" for that port");
    }
    boolean _ = locked(service, Files::deleteIfExists);
  }

  void unpublishPort(String port) {
    for (Map.Entry<String, String> name : ports.entrySet()) {
      if (name.getValue().equals(port)) {
        unpublish(name.getKey(), port);
        lapsed.put(name.getKey(), port);
      }
    }
  }

  void unpublishAll() {
    try {
      for (String port : ports.values()) {
        unpublishPort(port);
      }
    } catch (MpiException folderHasGone) {
      // What is left counts for nothing once this process has exited.
    }
  }

  private Optional<String> read(Path entry) throws IOException {
    if (!Files.exists(entry)) {
      return Optional.empty();
    }
    String[] lines = Files.readString(entry).split("\n", 3);
    if (lines.length == 3
        && (lines[0].equals(Host.identity(Host.name())) ? lives(lines[1]) : answers(lines[2]))) {
      return Optional.of(lines[2]);
    }
    // A port that is out of reach from here may still serve its own host.
    if (lines.length < 3 || lines[0].equals(Host.identity(Host.name()))) {
      Files.delete(entry);
    }
    return Optional.empty();
  }

  private static boolean lives(String publisher) {
    try {
      return ProcessHandle.of(Long.parseLong(publisher.split(" ", 2)[0]))
          .filter(process -> describe(process).equals(publisher))
          .isPresent();
    } catch (NumberFormatException garbled) {
      return false;
    }
  }

  private static String describe(ProcessHandle process) {
    return process.pid() + " " + Host.startOf(process);
  }

  private boolean answers(String port) {
    try {
      Line.call(PortName.require(port), settings, Deadline.after(PROBE)).close();
      return true;
    } catch (IOException | MpiException e) {
      return false;
    }
  }

  private <T> T locked(String service, Change<T> change) {
    if (service == null || service.isEmpty()) {
      throw new MpiException(ErrorClass.SERVICE, "the service name is null or empty");
    }
    // File locks belong to the whole JVM, in which several jobs may run.
    synchronized (NameService.class) {
      try {
        Path folder = folder();
        try (FileChannel lock =
                FileChannel.open(
                    folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            FileLock _ = lock.lock()) {
          byte[] hash = MessageDigest.getInstance("SHA-256").digest(service.getBytes(UTF_8));
          return change.apply(folder.resolve(HexFormat.of().formatHex(hash)));
        }
      } catch (IOException | NoSuchAlgorithmException e) {
        String remedy = "; name a folder of your own in " + Setting.NAMES.variable();
        throw new MpiException(ErrorClass.SERVICE, "cannot use the names: " + e + remedy, e);
      }
    }
  }

  private Path folder() throws IOException {
    String chosen = settings.text(Setting.NAMES);
    Path folder =
        chosen.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cohort", "names")
            : Path.of(chosen);
    var ownerOnly = PosixFilePermissions.fromString("rwx------");
    Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
    Path process = Path.of("/proc/self");
    if (!ownerOnly.containsAll(Files.getPosixFilePermissions(folder))
        || (Files.exists(process) && !Files.getOwner(folder).equals(Files.getOwner(process)))) {
      throw new IOException(
          folder + " must belong to this user, and be closed to others (chmod 700)");
    }
    return folder;
  }
}
