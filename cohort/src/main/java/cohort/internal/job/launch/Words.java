package cohort.internal.job.launch;

import java.util.ArrayList;
import java.util.List;

/** Between a command as a list of words and the same as one text. */
public final class Words {
  private Words() {}

  /** The text from which a POSIX shell gets exactly these words. */
  public static String quote(List<String> words) {
    List<String> quoted = new ArrayList<>();
    for (String word : words) {
      quoted.add("'" + word.replace("'", "'\\''") + "'");
    }
    return String.join(" ", quoted);
  }

  /** Splits text as {@code java} does an argument file: at blanks, with quotes and # comments. */
  public static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else if (text.charAt(at) == '#') {
        at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
      } else {
        StringBuilder word = new StringBuilder();
        while (at < text.length() && !Character.isWhitespace(text.charAt(at))) {
          char next = text.charAt(at++);
          if (next == '"' || next == '\'') {
            at = appendQuoted(text, at, next, word);
          } else {
            word.append(next);
          }
        }
        words.add(word.toString());
      }
    }
    return words;
  }

  private static int appendQuoted(String text, int from, char quote, StringBuilder word) {
    int at = from;
    while (at < text.length() && text.charAt(at) != quote) {
      char next = text.charAt(at++);
      if (next != '\\' || at == text.length()) {
        word.append(next);
      } else if (text.charAt(at) == '\n' || text.charAt(at) == '\r') {
        at = text.length() - text.substring(at).stripLeading().length();
      } else {
        char escaped = text.charAt(at++);
        int control = "nrtf".indexOf(escaped);
        word.append(control < 0 ? escaped : "\n\r\t\f".charAt(control));
      }
    }
    return at + 1;
  }
}
