package cohort;

import java.util.HashMap;
import java.util.Map;

/**
 * One rank's error numbers: the standard's, and those that its libraries add. Ranks that add and
 * remove the same things in the same order get the same numbers. Thread-safe.
 */
public final class ErrorCodes {
  /** The number that stands for no error ({@code MPI_SUCCESS}). */
  public static final int SUCCESS = 0;

  /** Added numbers are greater than this ({@code MPI_ERR_LASTCODE}). */
  public static final int LAST_CODE = 16383;

  /** The class of each added number. A class is its own. */
  private final Map<Integer, Integer> classes = new HashMap<>();

  private final Map<Integer, String> strings = new HashMap<>();
  private int last = LAST_CODE;

  /** The standard's numbers alone. A rank's own are at {@link Session#errorCodes}. */
  public ErrorCodes() {}

  /** A new error class ({@code MPI_Add_error_class}). */
  public synchronized int addClass() {
    classes.put(++last, last);
    return last;
  }

  /** A new code in a standard or an added class ({@code MPI_Add_error_code}). */
  public synchronized int addCode(int errorClass) {
    if (errorClass == SUCCESS || classOf("addCode", errorClass) != errorClass) {
      throw refusal("addCode", errorClass, "is not an error class");
    }
    classes.put(++last, errorClass);
    return last;
  }

  /** Sets the text of an added class or code ({@code MPI_Add_error_string}). */
  public synchronized void addString(int code, String text) {
    checkAdded("addString", code);
    if (text == null) {
      throw refusal("addString", code, "cannot have null as its text");
    }
    strings.put(code, text);
  }

  /** Removes the text of an added class or code ({@code MPI_Remove_error_string}). */
  public synchronized void removeString(int code) {
    if (strings.remove(code) == null) {
      throw refusal("removeString", code, "has no added text");
    }
  }

  /** Removes an added code, with its text ({@code MPI_Remove_error_code}). */
  public synchronized void removeCode(int code) {
    checkAdded("removeCode", code);
    if (classOf(code) == code) {
      throw refusal("removeCode", code, "is a class; use removeClass");
    }
    remove(code);
  }

  /**
   * Removes an added class that has no codes left, with its text ({@code MPI_Remove_error_class}).
   */
  public synchronized void removeClass(int errorClass) {
    checkAdded("removeClass", errorClass);
    if (classOf(errorClass) != errorClass) {
      throw refusal("removeClass", errorClass, "is a code; use removeCode");
    }
    for (Map.Entry<Integer, Integer> entry : classes.entrySet()) {
      if (entry.getValue() == errorClass && entry.getKey() != errorClass) {
        throw refusal("removeClass", errorClass, "still has the code " + entry.getKey());
      }
    }
    remove(errorClass);
  }

  /** The class of a code ({@code MPI_Error_class}). */
  public synchronized int classOf(int code) {
    return classOf("classOf", code);
  }

  /** The text of a class or code, empty for an added one without any ({@code MPI_Error_string}). */
  public synchronized String string(int code) {
    classOf("string", code);
    return code == SUCCESS
        ? "no error"
        : ErrorClass.ofCode(code)
            .map(ErrorClass::description)
            .orElse(strings.getOrDefault(code, ""));
  }

  /** The greatest number that has been given out ({@code MPI_LASTUSEDCODE}). */
  public synchronized int lastUsedCode() {
    return last;
  }

  /** An exception with this code and its text, to throw or to show to an error handler. */
  public synchronized MpiException exception(int code) {
    ErrorClass standard = ErrorClass.ofCode(classOf("exception", code)).orElse(ErrorClass.OTHER);
    String text = string(code);
    return new MpiException(standard, code, text.isEmpty() ? "error " + code : text, null);
  }

  private void remove(int code) {
    classes.remove(code);
    strings.remove(code);
  }

  private int classOf(String call, int code) {
    if (code == SUCCESS || ErrorClass.ofCode(code).isPresent()) {
      return code;
    }
    Integer errorClass = classes.get(code);
    if (errorClass == null) {
      throw refusal(call, code, "is not an error code");
    }
    return errorClass;
  }

  private void checkAdded(String call, int code) {
    if (!classes.containsKey(code)) {
      throw refusal(call, code, "is not a class or code that was added");
    }
  }

  private static MpiException refusal(String call, int code, String reason) {
    return new MpiException(ErrorClass.ARG, "ErrorCodes." + call + ": " + code + " " + reason);
  }
}
