package mpi;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An attribute's value as it was when set. This API stores a copy and hands out copies. */
final class Snapshot {
  /** The value's own classes, which this class's loader may not see. */
  private final Map<String, Class<?>> classes = new HashMap<>();

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Snapshot(@Nullable Object value) throws MPIException {
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.put(type.getName(), type);
          }
        }) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new MPIException(e);
    }
  }

  @Nullable Object restore() throws MPIException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
          @Override
          protected @Nullable Class<?> resolveClass(ObjectStreamClass description) {
            return classes.get(description.getName());
          }
        }) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new MPIException(e);
    }
  }
}
