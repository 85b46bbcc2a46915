package cohort.internal.job;

import java.io.IOException;

/** What every foreign launcher offers its processes. */
interface KeyValueStore {
  /** Values are no longer than this, and hold only letters, digits and {@code -_.}. */
  int MAX_VALUE = 240;

  /** What the launcher says of this process. A number that it does not know is negative. */
  record Facts(int rank, int size, int appNumber, int universeSize) {}

  Facts facts();

  /** Stores a value under this process's rank, once for each key. */
  void put(String key, String value) throws IOException;

  /** A barrier, after which all that was put before it can be got. */
  void fence() throws IOException;

  String get(int rank, String key) throws IOException;

  /** Asks the launcher to end the job. Works while another thread is in any other call. */
  void abort(int status) throws IOException;

  /** Tells the launcher that this process's exit will be no failure. */
  void disconnect() throws IOException;
}
