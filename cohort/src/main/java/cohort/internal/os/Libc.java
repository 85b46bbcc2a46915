package cohort.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import cohort.internal.settings.Setting;
import cohort.internal.settings.Settings;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** Links functions of the C library. Linking is slow, so each caller does it on first use. */
public final class Libc {
  private Libc() {}

  /** Whether native calls are possible here without a warning from the JVM. */
  public static boolean isAvailable() {
    return Libc.class.getModule().isNativeAccessEnabled()
        && "Linux".equals(System.getProperty("os.name"));
  }

  /** Whether they are possible, and the settings do not forbid them. */
  public static boolean isAllowed(Settings settings) {
    return isAvailable() && settings.flag(Setting.NATIVE);
  }

  static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
  }

  static void close(int descriptor) {
    try {
      Linked.CLOSE.invokeExact(descriptor);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** For the catch that {@code invokeExact} demands: a downcall throws nothing checked. */
  public static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return (RuntimeException) thrown;
  }

  private static final class Linked {
    static final MethodHandle CLOSE = link("close", FunctionDescriptor.ofVoid(JAVA_INT));
  }
}
