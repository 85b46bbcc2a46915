package cohort.launcher;

import cohort.Comm;
import cohort.Command;
import cohort.Info;
import cohort.Mpi;
import cohort.Op;
import cohort.Spawned;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The program of the tests of spawning. Its first argument says what it does. */
final class Parent {
  private Parent() {}

  /** The arguments for {@code java} that run it. */
  static List<Object> doing(Object... args) {
    return List.of("-cp", Run.TEST_CLASSES, Parent.class.getName(), List.of(args));
  }

  public static void main(String[] args) {
    Mpi.run(world -> act(world, args[0], args.length > 1 ? args[1] : ""));
  }

  private static void act(Comm world, String what, String value) throws Exception {
    switch (what) {
      case "soft" -> {
        Spawned spawned = world.spawn(child("late").times(8).with("soft", "2:10:2,7"), 0);
        System.out.println(spawned.comm().remoteSize() + " started: " + spawned.errorCodes());
        spawned.comm().disconnect();
      }
      case "late" -> {
        world.session().parent().orElseThrow().disconnect();
        Thread.sleep(300);
        System.out.println("child in a universe of " + world.session().universeSize());
      }
      case "sum" -> sum(world.spawn(child("add").times(2).with("host", value), 0).comm(), false);
      case "add" -> sum(world.session().parent().orElseThrow(), true);
      case "detach" -> {
        world.session().launch(child("outlive", value).times(2).detached());
        world.spawn(child("hang"), 0);
        world.abort(5);
      }
      case "outlive" -> {
        Path folder = Path.of(value);
        // The test's own helpers are not on this class path. It ends what it leaves behind.
        while (!Files.exists(folder.resolve("go"))) {
          Thread.sleep(20);
        }
        Files.writeString(folder.resolve("sum" + world.rank()), "" + world.allreduce(1, Op.SUM));
      }
      case "die" -> {
        world.session().launch(child("hang"));
        world.spawn(child("hang"), 0);
        System.out.println("spawned");
        Thread.sleep(Long.MAX_VALUE);
      }
      case "throw" -> {
        world.spawn(child("hang"), 0);
        throw new IllegalStateException("the parent gives up");
      }
      case "mourn" -> world.spawn(child("fail"), 0).comm().barrier();
      case "fail" -> throw new IllegalStateException("the child gives up");
      case "serve" -> {
        String port = world.session().openPort(Info.of("remote", value));
        System.out.println("port " + port);
        sum(world.accept(port, 0), false);
      }
      case "call" -> sum(world.connect(value, 0), true);
      default -> world.session().parent().orElseThrow().barrier();
    }
  }

  private static Command child(String... args) {
    return Command.of(Parent.class, args);
  }

  private static void sum(Comm other, boolean high) {
    try (Comm all = other.merge(high)) {
      List<String> hosts = all.gatherObjects(Mpi.processorName(), String.class, 0);
      if (all.rank() == 0) {
        System.out.println(hosts);
      }
    }
  }
}
