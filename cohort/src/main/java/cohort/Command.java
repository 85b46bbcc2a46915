package cohort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A program to start, how many times, and with which hints. Immutable.
 *
 * <p>The hints are {@code host} (as in {@code a:2,b}), {@code wdir}, {@code path} (folders in which
 * to look first for the command or class), {@code soft} (the counts that will do, as in {@code
 * 2:10:2,7}), {@code env} ({@code NAME=VALUE}, one a line) and {@code jvm_options}. Others are
 * ignored.
 *
 * @param words the command and its arguments, which no shell sees. A {@code java} command gets
 *     Cohort and this process's class path, and a bare {@code java} is this JDK's.
 * @param copies how many processes to start; with the hint {@code soft}, the most
 * @param isDetached whether the processes are {@linkplain Children#detach detached} from the start
 */
public record Command(List<String> words, int copies, Info hints, boolean isDetached) {
  /** Keeps a copy of the words. The rest is checked when the command is launched. */
  public Command {
    if (words == null || words.stream().anyMatch(Objects::isNull) || hints == null) {
      throw new MpiException(ErrorClass.ARG, "Command: a word or the hints are null: " + words);
    }
    words = List.copyOf(words);
  }

  /** One copy of a Java main class, on this process's JDK and class path. */
  public static Command of(Class<?> mainClass, String... arguments) {
    return ofClass(mainClass.getName(), arguments);
  }

  /** The same by the class's name. */
  public static Command ofClass(String mainClass, String... arguments) {
    List<String> words = new ArrayList<>(Arrays.asList("java", mainClass));
    words.addAll(Arrays.asList(arguments));
    return new Command(words, 1, Info.EMPTY, false);
  }

  /** One copy of any command, MPI or not. */
  public static Command ofWords(String... words) {
    return new Command(Arrays.asList(words), 1, Info.EMPTY, false);
  }

  /** The same with this many copies. */
  public Command times(int count) {
    return new Command(words, count, hints, isDetached);
  }

  /** The same with a hint added or replaced. */
  public Command with(String key, String value) {
    return with(Info.of(key, value));
  }

  /** The same with hints added or replaced. */
  public Command with(Info more) {
    return new Command(words, copies, hints.with(more.asMap()), isDetached);
  }

  /** The same, to run as an independent job from the start. */
  public Command detached() {
    return new Command(words, copies, hints, true);
  }
}
