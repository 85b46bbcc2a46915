package cohort.internal.os;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The PMIx client library. Its structures, on 64-bit systems:
 *
 * <pre>
 *   pmix_proc_t    0 namespace   256 rank                 260 bytes
 *   pmix_value_t   0 type          8 data                  32 bytes
 *   pmix_info_t    0 key         512 flags   520 value    552 bytes
 * </pre>
 */
@SuppressWarnings("restricted") // Whoever gets here has no other way to join the job.
public final class Pmix {
  /** The rank under which facts about the whole job are stored. */
  public static final int WHOLE_JOB = -2;

  private static final String LIBRARY = "libpmix.so.2";
  private static final int PROC_RANK = 256;
  private static final int PROC_BYTES = 260;
  private static final int VALUE_DATA = 8;
  private static final int VALUE_BYTES = 32;
  private static final int INFO_VALUE = 520;
  private static final int INFO_BYTES = 552;
  private static final short TYPE_BOOL = 1;
  private static final short TYPE_STRING = 3;
  private static final byte SCOPE_GLOBAL = 3;

  private final Arena arena = Arena.ofAuto();
  private final MemorySegment self = arena.allocate(PROC_BYTES, Long.BYTES);
  private final Map<String, MethodHandle> functions = new ConcurrentHashMap<>();
  private final MethodHandle free = Libc.link("free", FunctionDescriptor.ofVoid(ADDRESS));
  private final SymbolLookup library;

  /** Connects, preferably through the very library that the launcher above this process uses. */
  public Pmix() throws IOException {
    String name = Ancestors.mappedLibrary(LIBRARY).orElse(LIBRARY);
    try {
      library = SymbolLookup.libraryLookup(name, Arena.global());
    } catch (IllegalArgumentException e) {
      throw new IOException("cannot load " + name + "; put its folder on LD_LIBRARY_PATH", e);
    }
    call("PMIx_Init", self, NULL, 0L);
  }

  public int rank() {
    return self.get(JAVA_INT, PROC_RANK);
  }

  public void put(String key, String text) throws IOException {
    try (Arena scratch = Arena.ofConfined()) {
      MemorySegment value = scratch.allocate(VALUE_BYTES, Long.BYTES);
      value.set(JAVA_SHORT, 0, TYPE_STRING);
      value.set(ADDRESS, VALUE_DATA, scratch.allocateFrom(text));
      call("PMIx_Put", SCOPE_GLOBAL, scratch.allocateFrom(key), value);
    }
  }

  /** A barrier, after which every process can get what any has put. */
  public void fence() throws IOException {
    MemorySegment collect = arena.allocate(INFO_BYTES, Long.BYTES);
    collect.setString(0, "pmix.collect");
    collect.set(JAVA_SHORT, INFO_VALUE, TYPE_BOOL);
    collect.set(JAVA_BYTE, INFO_VALUE + VALUE_DATA, (byte) 1);
    call("PMIx_Commit");
    call("PMIx_Fence", NULL, 0L, collect, 1L);
  }

  /** A string, or a 32-bit number in decimal. */
  public String get(int rank, String key) throws IOException {
    try (Arena scratch = Arena.ofConfined()) {
      MemorySegment owner = scratch.allocate(PROC_BYTES, Long.BYTES).copyFrom(self);
      owner.set(JAVA_INT, PROC_RANK, rank);
      MemorySegment result = scratch.allocate(ADDRESS);
      call("PMIx_Get", owner, scratch.allocateFrom(key), NULL, 0L, result);
      MemorySegment value = result.get(ADDRESS, 0).reinterpret(VALUE_BYTES, scratch, this::free);
      if (value.get(JAVA_SHORT, 0) != TYPE_STRING) {
        return Integer.toString(value.get(JAVA_INT, VALUE_DATA));
      }
      MemorySegment text = value.get(ADDRESS, VALUE_DATA);
      return text.reinterpret(Integer.MAX_VALUE, scratch, this::free).getString(0);
    }
  }

  public void abort(int status) throws IOException {
    call("PMIx_Abort", status, arena.allocateFrom(""), NULL, 0L);
  }

  public void disconnect() throws IOException {
    call("PMIx_Finalize", NULL, 0L);
  }

  /** Calls a function that returns a status. Its C types follow from the arguments' Java types. */
  private void call(String name, Object... arguments) throws IOException {
    MethodHandle function = functions.computeIfAbsent(name, _ -> link(name, arguments));
    int status;
    try {
      status = (int) function.invokeWithArguments(arguments);
    } catch (Throwable t) {
      throw Libc.unchecked(t);
    }
    if (status != 0) {
      throw new IOException(name + " failed with status " + status);
    }
  }

  private MethodHandle link(String name, Object[] arguments) {
    MemoryLayout[] types = new MemoryLayout[arguments.length];
    for (int i = 0; i < types.length; i++) {
      types[i] =
          switch (arguments[i]) {
            case Byte _ -> JAVA_BYTE;
            case Integer _ -> JAVA_INT;
            case Long _ -> JAVA_LONG;
            default -> ADDRESS;
          };
    }
    return Linker.nativeLinker()
        .downcallHandle(library.findOrThrow(name), FunctionDescriptor.of(JAVA_INT, types));
  }

  private void free(MemorySegment memory) {
    try {
      free.invokeExact(memory);
    } catch (Throwable t) {
      throw Libc.unchecked(t);
    }
  }
}
