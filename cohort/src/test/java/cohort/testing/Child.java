package cohort.testing;

import cohort.Comm;
import cohort.Command;
import cohort.Mpi;
import cohort.Op;
import cohort.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The program that tests spawn. Its first argument says what it does. */
public final class Child {
  /** Long enough to need chunks and a large ring. */
  public static final int LONG = 100_000;

  private Child() {}

  public static Command doing(String... arguments) {
    return Command.of(Child.class, arguments).with("jvm_options", "-XX:TieredStopAtLevel=1");
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "quit" -> {
        System.err.println("no licence for " + args[1]);
        System.exit(Integer.parseInt(args[1]));
      }
      case "alone" -> Mpi.run(world -> record(world, Path.of(args[1])));
      default -> Mpi.run(world -> act(world, world.session().parent().orElseThrow(), args[0]));
    }
  }

  private static void record(Comm world, Path folder) throws IOException {
    String facts = world.allreduce(1, Op.SUM) + " " + world.session().parent().isPresent();
    Files.writeString(folder.resolve("" + world.rank()), facts);
  }

  private static void act(Comm world, Comm parent, String what) {
    switch (what) {
      case "merge" -> {
        try (Comm all = parent.merge(true)) {
          all.gatherObjects(parent.remoteSize() + " " + all.rank(), String.class, 0);
        }
      }
      case "facts" -> {
        Session session = world.session();
        parent.sendObject(world.rank() + "/" + world.size() + " app " + session.appNumber(), 0, 0);
      }
      case "setting" ->
          parent.sendObject(
              List.of(
                  System.getProperty("user.dir"),
                  System.getenv("COLOUR"),
                  System.getProperty("shape")),
              0,
              0);
      case "echo" -> parent.sendObject(parent.recvObject(int[].class, 0, 0), 0, 0);
      case "relay" -> {
        Comm next = world.spawn(doing("facts"), 0).comm();
        parent.sendObject(next.recvObject(String.class, 0, 0), 0, 0);
      }
      case "abort" -> world.abort(7);
      case "stay" -> {
        return;
      }
      default -> {}
    }
    parent.disconnect();
    if (world.session().parent().isPresent() || what.equals("abort later")) {
      world.abort(9);
    }
  }
}
