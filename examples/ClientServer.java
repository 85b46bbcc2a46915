import cohort.Comm;
import cohort.Info;
import cohort.Mpi;
import cohort.Session;
import java.util.Locale;

/**
 * Two jobs that are started apart find each other by name. The server answers each client's words
 * in capitals, until one says "stop".
 *
 * <pre>
 * bin/mpirun -np 1 examples/ClientServer.java &amp;
 * bin/mpijava examples/ClientServer.java hello there
 * bin/mpijava examples/ClientServer.java stop
 * </pre>
 */
final class ClientServer {
  private static final String SERVICE = "capitals";

  private ClientServer() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() == 0 && args.length == 0) {
            serve(world.session());
          } else if (world.rank() == 0) {
            System.out.println(ask(world.session(), String.join(" ", args)));
          }
        });
  }

  static void serve(Session session) {
    String port = session.openPort();
    session.publishName(SERVICE, port);
    System.out.println("serving");
    for (String words = ""; !words.equals("stop"); ) {
      Comm client = session.self().accept(port, 0);
      words = client.recvObject(String.class, 0, 0);
      client.sendObject(words.toUpperCase(Locale.ROOT), 0, 0);
      // From here on, the client's end does not concern the server.
      client.disconnect();
    }
    session.closePort(port);
  }

  static String ask(Session session, String words) {
    String port =
        session
            .lookupName(SERVICE)
            .orElseThrow(() -> new IllegalStateException("start the server first"));
    Comm server = session.self().connect(port, Info.of("timeout", "30"), 0);
    server.sendObject(words, 0, 0);
    String answer = server.recvObject(String.class, 0, 0);
    server.disconnect();
    return answer;
  }
}
