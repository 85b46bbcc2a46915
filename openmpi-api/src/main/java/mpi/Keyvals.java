package mpi;

import cohort.AttributeKey;
import cohort.Attributed;
import cohort.ErrorClass;
import cohort.MpiException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The numbered attribute keys of one kind of object. As the standard says, a freed key still works
 * on the objects that have a value under it.
 */
final class Keyvals {
  static final Keyvals OF_COMMS = new Keyvals("Comm");
  static final Keyvals OF_TYPES = new Keyvals("Datatype");
  static final Keyvals OF_WINDOWS = new Keyvals("Win");

  /** Starts above the predefined keys. */
  private static final AtomicInteger NEXT = new AtomicInteger(16);

  /** All an object's values. Duplicates share the map, so it is replaced and never changed. */
  private static final AttributeKey<Map<Integer, Snapshot>> VALUES =
      AttributeKey.<Map<Integer, Snapshot>>of("keyvals").inherited();

  private final Set<Integer> live = ConcurrentHashMap.newKeySet();
  private final String kind;

  private Keyvals(String kind) {
    this.kind = kind;
  }

  int create() {
    int keyval = NEXT.getAndIncrement();
    live.add(keyval);
    return keyval;
  }

  void free(int keyval) {
    if (!live.remove(keyval)) {
      throw unknown(keyval);
    }
  }

  @Nullable Object get(Attributed owner, int keyval) throws MPIException {
    Snapshot value = valuesOf(owner, keyval).get(keyval);
    return value == null ? null : value.restore();
  }

  /** Null deletes the value. */
  synchronized void put(Attributed owner, int keyval, @Nullable Snapshot value) {
    Map<Integer, Snapshot> values = new HashMap<>(valuesOf(owner, keyval));
    if (value == null) {
      values.remove(keyval);
    } else {
      values.put(keyval, value);
    }
    owner.setAttribute(VALUES, values);
  }

  private synchronized Map<Integer, Snapshot> valuesOf(Attributed owner, int keyval) {
    Map<Integer, Snapshot> values = owner.attribute(VALUES).orElse(Map.of());
    if (!live.contains(keyval) && !values.containsKey(keyval)) {
      throw unknown(keyval);
    }
    return values;
  }

  private MpiException unknown(int keyval) {
    return new MpiException(
        ErrorClass.KEYVAL,
        "keyval " + keyval + " has been freed or is not from " + kind + ".createKeyval");
  }
}
