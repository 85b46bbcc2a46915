package cohort.internal.job;

import java.io.IOException;
import java.util.Base64;

/** Posts bytes of any length and content in a store whose values are short and plain. */
final class Bulletin {
  /** Ends the last piece, and so keeps it from being empty. It is not in Base64's alphabet. */
  private static final String END = ".";

  private final KeyValueStore store;

  Bulletin(KeyValueStore store) {
    this.store = store;
  }

  void post(String name, byte[] bytes) throws IOException {
    String text = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes) + END;
    for (int at = 0; at < text.length(); at += KeyValueStore.MAX_VALUE) {
      int end = Math.min(text.length(), at + KeyValueStore.MAX_VALUE);
      store.put(key(name, at), text.substring(at, end));
    }
  }

  /** Collective: makes all posts so far readable. */
  void publish() throws IOException {
    store.fence();
  }

  byte[] read(int author, String name) throws IOException {
    String text = "";
    while (!text.endsWith(END)) {
      text += store.get(author, key(name, text.length()));
    }
    return Base64.getUrlDecoder().decode(text.substring(0, text.length() - END.length()));
  }

  private static String key(String name, int offset) {
    return "cohort." + name + "." + offset;
  }
}
