package mpi;

import cohort.AttributeKey;
import cohort.ErrorClass;
import cohort.MpiException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The numbers that stand for the attribute keys of one kind of object. */
final class Keyvals {
  static final Keyvals OF_COMMS = new Keyvals("Comm");
  static final Keyvals OF_TYPES = new Keyvals("Datatype");

  /** Starts above the predefined keys. */
  private static final AtomicInteger NEXT = new AtomicInteger(16);

  private final Map<Integer, AttributeKey<Snapshot>> keys = new ConcurrentHashMap<>();
  private final String owner;

  private Keyvals(String owner) {
    this.owner = owner;
  }

  int create() {
    int keyval = NEXT.getAndIncrement();
    keys.put(keyval, AttributeKey.<Snapshot>of("keyval " + keyval).inherited());
    return keyval;
  }

  void free(int keyval) {
    if (keys.remove(keyval) == null) {
      throw unknown(keyval);
    }
  }

  AttributeKey<Snapshot> key(int keyval) {
    AttributeKey<Snapshot> key = keys.get(keyval);
    if (key == null) {
      throw unknown(keyval);
    }
    return key;
  }

  private MpiException unknown(int keyval) {
    return new MpiException(
        ErrorClass.KEYVAL,
        "keyval " + keyval + " has been freed or is not from " + owner + ".createKeyval");
  }
}
