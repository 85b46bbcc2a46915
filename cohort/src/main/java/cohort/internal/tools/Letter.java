package cohort.internal.tools;

import cohort.internal.job.Standing;
import cohort.internal.tools.Numbering.Party;
import cohort.internal.transport.ProcessId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * A message of a {@link Canvass}.
 *
 * @param route from its writer to its reader, through processes of which each knows the next
 */
record Letter(List<ProcessId> route, Body body) implements Serializable {
  private static final String CLASSES = "cohort.internal.**;java.lang.*;java.util.*;!*";

  sealed interface Body extends Serializable {}

  /** Asks for a standing in these numbers, as soon as the reader is still. */
  record Question(Party asker, Numbering numbering) implements Body {}

  record Answer(Party party, Standing standing, Set<ProcessId> guests, Set<ProcessId> dead)
      implements Body {}

  /** The report for the sends that only the check holds up. */
  record Verdict(String report) implements Body {}

  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(this);
    }
    return bytes.toByteArray();
  }

  static Letter decode(byte[] bytes) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(CLASSES));
      return (Letter) in.readObject();
    }
  }
}
