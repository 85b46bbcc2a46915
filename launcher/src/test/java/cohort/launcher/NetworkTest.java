package cohort.launcher;

import static cohort.launcher.Run.MPIRUN;
import static cohort.launcher.Run.probe;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.Buf;
import cohort.Mpi;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The ranks' own connections between the pretend hosts a and b. The launcher enters them with no
 * ssh, so that it does not depend on their network.
 */
class NetworkTest {
  /** A second network that a and b both have, where every packet is lost without a word. */
  private static final String DEAD_END =
      """
      ip link add vpn0 type veth peer name vpn1
      ip address add "10.88.0.$1/24" dev vpn0; ip link set vpn0 up; ip link set vpn1 up
      ip neighbour add "10.88.0.$2" lladdr 02:00:00:00:00:01 dev vpn0""";

  @TempDir static Path folder;
  private static Machine head;
  private static Machine a;
  private static Machine b;

  /** Both ranks send for ever, so that neither's connection is idle. */
  static final class Flood {
    private Flood() {}

    public static void main(String[] args) {
      Mpi.run(
          world -> {
            Buf data = Buf.of(new byte[100_000]);
            for (long round = 0; ; round++) {
              if (round == 1000) {
                System.out.println("flooding");
              }
              world.sendrecvReplace(data, 1 - world.rank(), 0, 1 - world.rank(), 0);
            }
          });
    }
  }

  @BeforeAll
  static void startHosts() throws Exception {
    head = new Machine("head", folder);
    a = new Machine("a", folder);
    b = new Machine("b", folder);
    head.wire(a, b);
    a.shell(DEAD_END, 1, 2);
    b.shell(DEAD_END, 2, 1);
    ScriptsTest.executable(
        folder.resolve("remote"),
        "case $1 in a) to='%s' ;; *) to='%s' ;; esac; shift; exec $to sh -c \"$*\""
            .formatted(words(a.enter()), words(b.enter())));
  }

  @AfterAll
  static void stopHosts() {
    for (Machine machine : new Machine[] {head, a, b}) {
      if (machine != null) {
        machine.close();
      }
    }
  }

  @Test
  void anInterfaceThatLeadsNowhereIsPassedOver() throws Exception {
    assertThat(Run.of(mpirun(30, "java", probe("hello"))).lines())
        .containsExactlyInAnyOrder("0 of 2", "1 of 2");
  }

  @Test
  void theInterfaceSettingOverrides() throws Exception {
    Run.of(mpirun(4, "-iface", "vpn0", "java", probe("hello")))
        .assertFailed(1, "cannot reach process", "10.88.0.", "no answer in 4 s");
  }

  @Test
  void aCableThatIsCutUnderDataInFlightEndsTheJob() throws Exception {
    try (Run run = new Run(mpirun(4, "java", "-cp", Run.TEST_CLASSES, Flood.class.getName()))) {
      run.awaitLine("flooding");
      head.shell("ip link set to-b nomaster");
      run.await().assertFailed(1, "lost the connection to process");
    } finally {
      head.shell("ip link set to-b master eth0");
    }
  }

  @Test
  void aTolerantJobOutlivesAHostThatGoesSilent() throws Exception {
    List<Object> job = List.of("--with-ft", "ulfm", "java", "-cp", Run.TEST_CLASSES);
    try (Run run = new Run(mpirunOn("a:2,b", 4, job, Mortals.class.getName(), "silence"))) {
      run.awaitLine("ready\nready\nready");
      head.shell("ip link set to-b nomaster");
      // The launcher's line to b does not cross the network, so b's processes are stopped too.
      List<String> onB =
          run.survivors().stream().filter(b::runs).map(each -> "" + each.pid()).toList();
      Run.of("sh", "-c", "kill -STOP \"$@\"", "-", onB).lines();
      Run.awaitThat("the survivors", () -> !run.process.isAlive());
      run.survivors().stream().filter(b::runs).forEach(ProcessHandle::destroyForcibly);
      Run.Result result = run.await();
      result.assertFailed(0, "rank 2 on b was given up");
      assertThat(result.out()).endsWith("true 2\ntrue 2\n");
    } finally {
      head.shell("ip link set to-b master eth0");
    }
  }

  @Test
  void aJobThatSharesMemoryLoadsNothingOfTcp() throws Exception {
    // The ahead-of-time cache would bring all its classes in at once.
    String loaded =
        Run.mpirun("-np", 2, "java", "-XX:AOTMode=off", "-verbose:class", probe("hello")).out();
    assertThat(loaded).contains("1 of 2", "transport.memory").doesNotContain("transport.tcp");
  }

  private static String words(List<Object> command) {
    return String.join(" ", command.stream().map(Object::toString).toList());
  }

  private static List<Object> mpirun(int timeoutSeconds, Object... args) {
    return mpirunOn("a,b", timeoutSeconds, args);
  }

  private static List<Object> mpirunOn(String hosts, int timeoutSeconds, Object... args) {
    return List.of(
        "env",
        "COHORT_SSH=" + folder.resolve("remote"),
        "COHORT_HOST_TIMEOUT=" + timeoutSeconds,
        MPIRUN,
        "-H",
        hosts,
        List.of(args));
  }
}
