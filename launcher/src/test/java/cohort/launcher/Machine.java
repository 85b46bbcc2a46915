package cohort.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A pretend host, with its own name, network, processes and shared memory. It reaches nothing but
 * the machines that it is wired to. All in it dies when it is closed, or when this JVM dies.
 */
final class Machine implements AutoCloseable {
  private static final List<String> NAMES = List.of("head", "a", "b", "bare", "absent");
  private static final List<String> UNSHARE =
      List.of("unshare", "--net", "--uts", "--ipc", "--pid", "--mount-proc", "--kill-child");

  private static final String BOOT =
      """
      set -e
      echo "$0" >/proc/sys/kernel/hostname
      mount --bind "$1" /etc/hosts
      mount -t tmpfs none /run
      mount -t tmpfs none /dev/shm
      ip link set lo up
      echo booted
      cat""";

  final String name;
  private final Run init;
  private final long pid;

  /** Skips the test where that is not possible. */
  Machine(String name, Path folder) throws Exception {
    Run.skipUnless(Run.isInstalled("unshare", "nsenter", "ip"), "needs util-linux and iproute2");
    Run.skipUnless(Run.of(UNSHARE, "true").status() == 0, "needs root, to make pretend hosts");
    this.name = name;
    StringBuilder hosts = new StringBuilder("127.0.0.1 localhost\n");
    NAMES.forEach(known -> hosts.append(addressOf(known) + " " + known + "\n"));
    Path file = Files.writeString(folder.resolve(name + ".hosts"), hosts);
    init = new Run(UNSHARE, "sh", "-c", BOOT, name, file);
    init.awaitLine("booted");
    pid = init.process.children().findFirst().orElseThrow().pid();
  }

  static String addressOf(String name) {
    return "10.77.0." + (NAMES.indexOf(name) + 1);
  }

  /** The words that run a command in this machine. */
  List<Object> enter() {
    return List.of("nsenter", "-t", pid, "--net", "--uts", "--ipc", "--pid", "--mount", "--");
  }

  boolean runs(ProcessHandle process) {
    try {
      return Files.isSameFile(
          Path.of("/proc/" + pid + "/ns/pid"), Path.of("/proc/" + process.pid() + "/ns/pid"));
    } catch (IOException gone) {
      return false;
    }
  }

  /** Runs a script that must succeed, and returns what it prints. */
  String shell(String script, Object... args) throws Exception {
    Run.Result result = Run.of(enter(), "sh", "-ec", script, "-", List.of(args));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  /** Starts a server, which lives as long as the machine. */
  Run serve(Object... command) throws Exception {
    return new Run(enter(), List.of(command));
  }

  void awaitListener(int port) throws Exception {
    Run.awaitThat(name + ":" + port, () -> !shell("ss -Hltn sport = " + port).isEmpty());
  }

  /** Gives this machine a switch and its own address on it, and plugs the others in. */
  void wire(Machine... others) throws Exception {
    shell("ip link add eth0 type bridge");
    bringUp();
    for (Machine other : others) {
      String script =
          "ip link add to-$0 type veth peer name eth0 netns $1; ip link set to-$0 master eth0 up";
      Run.of("nsenter", "-t", pid, "--net", "sh", "-ec", script, other.name, other.pid).lines();
      other.bringUp();
    }
  }

  private void bringUp() throws Exception {
    shell("ip address add $1/24 dev eth0; ip link set eth0 up", addressOf(name));
  }

  void hideJdks() throws Exception {
    shell(
        "for d in \"$@\"; do [ ! -d \"$d\" ] || mount -t tmpfs none \"$d\"; done",
        System.getProperty("java.home"),
        "/usr/lib/jvm");
  }

  @Override
  public void close() {
    init.close();
  }
}
