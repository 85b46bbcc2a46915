package cohort.internal.os;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Zeroed memory that other processes of this user can map while its creator keeps it open. It has
 * no name in any file system, so it ends with its last user however that ends. Pages cost nothing
 * until they are touched.
 */
public final class SharedMemory implements AutoCloseable {
  /** The address of memory that only this process can use, on a system without {@code /proc}. */
  public static final long UNSHARED = 0;

  /** An address is a process id above a descriptor number, and takes this many bits. */
  public static final int ADDRESS_BITS = 39;

  private static final int DESCRIPTOR_BITS = 17;
  private static final String LABEL = "cohort-shared-";
  private static final Path OWN_DESCRIPTORS = Path.of("/proc/self/fd");
  private static final long ROOMY = 1L << 30;
  private static final int COMMIT_BYTES = 256 << 10;

  private final FileChannel file;
  private final Arena arena = Arena.ofShared();
  private final MemorySegment memory;
  private final long address;
  private final long room;

  /** For memory that was opened: the file that its address led to. */
  private String origin = "";

  private SharedMemory(FileChannel file, long bytes, long address, long room) throws IOException {
    this.file = file;
    this.address = address;
    this.room = room;
    // A channel closes itself when an interrupted thread uses it.
    boolean interrupted = Thread.interrupted();
    try {
      long size = bytes < 0 ? file.size() : bytes;
      memory = file.map(FileChannel.MapMode.READ_WRITE, 0, size, arena);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Creates memory. Without {@code nativeCalls} it is a file that is unlinked as it is opened. */
  public static SharedMemory create(long bytes, boolean nativeCalls) throws IOException {
    File folder = new File("/dev/shm");
    long room = folder.canWrite() ? folder.getUsableSpace() : 0;
    // Linking a native call costs a JVM far more than a file does, so a roomy folder comes first.
    boolean passOver = room == 0 || (nativeCalls && room < Math.max(bytes, ROOMY));
    return create(bytes, nativeCalls, passOver, folder, room);
  }

  /** As {@link #create}, but leaves a small {@code /dev/shm} for a larger temporary folder. */
  public static SharedMemory createRoomy(long bytes, boolean nativeCalls) throws IOException {
    long room = new File("/dev/shm").getUsableSpace();
    File temporary = new File(System.getProperty("java.io.tmpdir"));
    return !nativeCalls && room < ROOMY && temporary.canWrite() && temporary.getUsableSpace() > room
        ? create(bytes, false, true, temporary, room)
        : create(bytes, nativeCalls);
  }

  /**
   * Creates memory that will be {@linkplain #commit committed}, somewhere that leaves {@code spare}
   * bytes of {@code /dev/shm} to memory that is not.
   */
  public static SharedMemory createBeside(long spare, long bytes, boolean nativeCalls)
      throws IOException {
    File folder = new File("/dev/shm");
    long room = folder.canWrite() ? folder.getUsableSpace() : 0;
    return create(bytes, nativeCalls, room - spare < bytes, folder, room);
  }

  private static SharedMemory create(
      long bytes, boolean nativeCalls, boolean passOver, File folder, long room)
      throws IOException {
    String label = LABEL + Long.toHexString(ThreadLocalRandom.current().nextLong());
    if (passOver && nativeCalls) {
      FileChannel file = Memfd.create(label);
      return new SharedMemory(file, bytes, addressOf(label), Long.MAX_VALUE);
    }
    if (passOver) {
      folder = new File(System.getProperty("java.io.tmpdir"));
      room = folder.getUsableSpace();
    }
    Path path = folder.toPath().resolve(label);
    FileChannel file =
        FileChannel.open(
            path, Set.of(CREATE_NEW, READ, WRITE, SPARSE, DELETE_ON_CLOSE), ownerOnly(path));
    return new SharedMemory(file, bytes, addressOf(label), room);
  }

  /** Maps what another process created. Fails if that process has closed it or has gone. */
  public static SharedMemory open(long address) throws IOException {
    try {
      return map(address);
    } catch (FileSystemException e) {
      // While a process is dying, the kernel refuses its descriptors, and shows it with no memory.
      if (hasNoMemory(address >>> DESCRIPTOR_BITS)) {
        throw new NoSuchFileException(e.getFile(), null, "the process has ended");
      }
      throw e;
    }
  }

  private static boolean hasNoMemory(long pid) {
    try {
      return Files.readString(Path.of("/proc/" + pid + "/statm")).startsWith("0 ");
    } catch (IOException gone) {
      return true;
    }
  }

  private static SharedMemory map(long address) throws IOException {
    Path path = pathOf(address);
    String origin = Files.readSymbolicLink(path).toString();
    if (!origin.contains(LABEL)) {
      throw new NoSuchFileException(path.toString(), null, "no longer Cohort's shared memory");
    }
    SharedMemory opened = new SharedMemory(FileChannel.open(path, READ, WRITE), -1, address, 0);
    opened.file.close();
    opened.origin = origin;
    return opened;
  }

  /** For memory that was opened: whether its creator still has it. Its address may be reused. */
  public boolean isCurrent() {
    return pointsAt(pathOf(address), origin);
  }

  private static Path pathOf(long address) {
    long descriptor = address & ((1 << DESCRIPTOR_BITS) - 1);
    return Path.of("/proc/" + (address >>> DESCRIPTOR_BITS) + "/fd/" + descriptor);
  }

  /**
   * Gives a range that is still unused its pages now, so that a lack of room is an exception here
   * and not a SIGBUS later. The creator must still be sharing.
   */
  public void commit(long offset, long bytes) throws IOException {
    ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(bytes, COMMIT_BYTES));
    boolean interrupted = Thread.interrupted();
    try (FileChannel opened =
        address == UNSHARED ? null : FileChannel.open(pathOf(address), WRITE)) {
      for (long done = 0; done < bytes; ) {
        zeros.clear().limit((int) Math.min(bytes - done, COMMIT_BYTES));
        done += (opened != null ? opened : file).write(zeros, offset + done);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** For the creator: a mapping of a range, which lasts as long as it is reachable. */
  public MemorySegment mapAgain(long offset, long bytes) throws IOException {
    // Through a channel of its own, which is all that an interrupt can close.
    try (FileChannel opened = FileChannel.open(pathOf(address), READ, WRITE)) {
      return opened.map(FileChannel.MapMode.READ_WRITE, offset, bytes, Arena.ofAuto());
    }
  }

  /** Gives up the descriptor. Mappings stay, but no other process can make a new one. */
  public void stopSharing() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public MemorySegment memory() {
    return memory;
  }

  /** What another process on this host passes to {@link #open}, or {@link #UNSHARED}. */
  public long address() {
    return address;
  }

  /** The bytes that were free, for all processes together, where this memory was created. */
  public long room() {
    return room;
  }

  /** For a creator that is sharing: as {@link #room}, but at this moment. */
  public long roomLeft() {
    return room == Long.MAX_VALUE ? room : pathOf(address).toFile().getUsableSpace();
  }

  @Override
  public void close() {
    arena.close();
    stopSharing();
  }

  private static FileAttribute<?>[] ownerOnly(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
  }

  /** Java does not tell a channel's descriptor, so this finds it by the file's unique label. */
  private static long addressOf(String label) throws IOException {
    if (!Files.isDirectory(OWN_DESCRIPTORS)) {
      return UNSHARED;
    }
    try (DirectoryStream<Path> links = Files.newDirectoryStream(OWN_DESCRIPTORS)) {
      for (Path link : links) {
        if (pointsAt(link, label)) {
          long descriptor = Long.parseLong(link.getFileName().toString());
          long process = Long.parseLong(Files.readSymbolicLink(Path.of("/proc/self")).toString());
          return descriptor >>> DESCRIPTOR_BITS == 0
              ? process << DESCRIPTOR_BITS | descriptor
              : UNSHARED;
        }
      }
    }
    return UNSHARED;
  }

  private static boolean pointsAt(Path link, String label) {
    try {
      return Files.readSymbolicLink(link).toString().contains(label);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }
}
