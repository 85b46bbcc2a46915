package cohort.internal.job.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * One launch, as a parent tells its {@link Keeper}, or a sponsor the {@link Recruiter}. It is not
 * serialized, which would slow a start.
 *
 * @param plan of one program
 * @param parents see {@link Assignment}
 */
public record Order(JobPlan plan, int parents) {
  public byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    Program program = plan.programs().getFirst();
    List<String> hosts = new ArrayList<>();
    for (JobPlan.Place place : plan.places()) {
      hosts.add(place.host());
    }
    List<String> variables = new ArrayList<>();
    for (Map.Entry<String, String> variable : program.environment().entrySet()) {
      variables.addAll(List.of(variable.getKey(), variable.getValue()));
    }
    List<String> paths = List.of(program.directory(), plan.classPath());
    for (List<String> texts : List.of(program.command(), hosts, variables, paths)) {
      out.writeInt(texts.size());
      for (String text : texts) {
        byte[] encoded = text.getBytes(UTF_8);
        out.writeInt(encoded.length);
        out.write(encoded);
      }
    }
    out.writeInt(plan.universeSize());
    out.writeInt(parents);
    out.write(program.jar());
    return bytes.toByteArray();
  }

  static Order decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    List<String> command = texts(in);
    List<JobPlan.Place> places = new ArrayList<>();
    for (String host : texts(in)) {
      places.add(new JobPlan.Place(host, 0));
    }
    Map<String, String> variables = new HashMap<>();
    for (Iterator<String> words = texts(in).iterator(); words.hasNext(); ) {
      variables.put(words.next(), words.next());
    }
    List<String> paths = texts(in);
    int universe = in.readInt();
    int parents = in.readInt();
    Program program = new Program(command, variables, paths.getFirst(), in.readAllBytes());
    return new Order(
        new JobPlan(List.of(program), places, paths.getLast(), universe, -1, Binding.NONE),
        parents);
  }

  private static List<String> texts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(new String(in.readNBytes(in.readInt()), UTF_8));
    }
    return texts;
  }
}
