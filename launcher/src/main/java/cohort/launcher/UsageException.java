package cohort.launcher;

/** What the user asked for cannot be done. The message says why, and no job has started. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UsageException(String message) {
    super(message);
  }

  /** Reads a number that the user gave for {@code what}. */
  static int requireNumber(String what, String text, int least, int most) {
    try {
      int number = Integer.parseInt(text.strip());
      if (number >= least && number <= most) {
        return number;
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    throw new UsageException(
        what + " is \"" + text + "\", but must be a whole number from " + least + " to " + most);
  }
}
