package cohort.launcher;

import static cohort.launcher.Run.MPIRUN;
import static cohort.launcher.Run.probe;
import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.job.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From the pretend host head, through a real sshd, onto a and b, and onto bare with no JDK. */
class SshTest {
  /** Has the same address on every host, and leads to no other. */
  private static final String DOCKERS_BRIDGE =
      """
      ip link add docker0 type bridge
      ip link add end0 type veth peer name end1
      ip link set end0 master docker0 up; ip link set end1 up
      ip address add 172.17.0.1/16 dev docker0; ip link set docker0 up""";

  private static final List<Machine> machines = new ArrayList<>();
  @TempDir static Path folder;

  @BeforeAll
  static void startHosts() throws Exception {
    Run.skipUnless(Run.isInstalled("ssh", "sshd"), "needs openssh-client and openssh-server");
    for (String name : List.of("head", "a", "b", "bare")) {
      machines.add(new Machine(name, folder));
      machines.getLast().shell(DOCKERS_BRIDGE);
    }
    head().wire(machines.get(1), machines.get(2), machines.get(3));
    machines.getLast().hideJdks();
    Run.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder.resolve("key")).lines();
    Files.writeString(folder.resolve(".bashrc"), "printf 'Welcome, with no newline'");
    Files.writeString(
        folder.resolve("ssh_config"),
        """
        IdentityFile "DIR/key"
        IdentitiesOnly yes
        IdentityAgent none
        StrictHostKeyChecking no
        UserKnownHostsFile /dev/null
        LogLevel ERROR
        """
            .replace("DIR", folder.toString()));
    Files.writeString(
        folder.resolve("sshd_config"),
        """
        HostKey "DIR/key"
        AuthorizedKeysFile "DIR/key.pub"
        AuthenticationMethods publickey
        AllowUsers root
        StrictModes no
        SetEnv "HOME=DIR"
        """
            .replace("DIR", folder.toString()));
    for (Machine machine : machines.subList(1, machines.size())) {
      machine.shell("mkdir /run/sshd");
      String address = "-oListenAddress=" + Machine.addressOf(machine.name);
      machine.serve("/usr/sbin/sshd", "-De", "-f", folder.resolve("sshd_config"), address);
      machine.awaitListener(22);
    }
  }

  @AfterAll
  static void stopHosts() {
    machines.forEach(Machine::close);
  }

  @AfterEach
  void noJvmIsLeftAnywhere() throws Exception {
    for (Machine machine : machines) {
      Run.awaitThat(machine.name, () -> machine.shell("pgrep -x java || true").isEmpty());
    }
  }

  @Test
  void ranksOnThreeHostsFindEachOther() throws Exception {
    Run.assertFacts(Run.of(mpirun("-H", "a:2,head,b", "java", probe("facts"))).lines(), 0, 0, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--oversubscribe", "-iface=eth0"})
  void messagesCrossHostsThatHaveSeveralInterfaces(String option) throws Exception {
    assertThat(Run.of(mpirun(option, "-H", "a:2,head,b", "java", probe("hello"))).lines())
        .containsExactlyInAnyOrder("0 of 4", "1 of 4", "2 of 4", "3 of 4");
  }

  @Test
  void aJobOnOneHostSpawnsOntoOthers() throws Exception {
    assertThat(Run.of(mpirun("-np", 2, "java", Parent.doing("sum", "a,b"))).lines())
        .containsExactly("[head, head, a, b]");
  }

  @Test
  void onlyARemotePortTakesCallsFromAnotherHost() throws Exception {
    List<Object> onA = List.of(machines.get(1).enter(), Run.MPIJAVA);
    try (Run server = head().serve(Run.MPIJAVA, Parent.doing("serve", false))) {
      String port = server.awaitLine("port ");
      assertThat(head().shell("ss -Hltn").lines()).singleElement().asString().contains("127.0.0.1");
      Run.of(onA, Parent.doing("call", port)).assertFailed(1, "remote=true");
    }
    try (Run server = head().serve(Run.MPIJAVA, Parent.doing("serve", true))) {
      assertThat(Run.of(onA, Parent.doing("call", server.awaitLine("port "))).lines()).isEmpty();
      assertThat(server.await().lines()).endsWith("[head, a]");
    }
  }

  @Test
  void messagesCrossHostsUnderHydra() throws Exception {
    Run.skipUnless(Run.isInstalled("mpiexec.hydra"), "needs mpiexec.hydra");
    Path ssh = folder.resolve("ssh");
    ScriptsTest.executable(ssh, "exec ssh -F '" + folder.resolve("ssh_config") + "' \"$@\"");
    List<Object> hydra = List.of("mpiexec.hydra", "-launcher", "ssh", "-launcher-exec", ssh);
    assertThat(
            Run.of(head().enter(), hydra, "-hosts", "a:2,b", "-n", 3, Run.MPIJAVA, probe("hello"))
                .out())
        .contains("0 of 3", "1 of 3", "2 of 3");
  }

  @Test
  void aHostfileAndAnAllocationPlaceTheRanks() throws Exception {
    List<String> where = List.of("-l", "uname", "-n");
    Path file = Files.writeString(folder.resolve("hosts"), "\ufeffa\tslots=2 # big\r\n\r\nb:2\r\n");
    assertThat(Run.of(mpirun("--hostfile", file, "--map-by", "node", "-np", 3, where)).lines())
        .containsExactlyInAnyOrder("[0] a", "[1] b", "[2] a");
    List<String> slurm = List.of("env", "SLURM_JOB_NODELIST=head,b", "SLURM_TASKS_PER_NODE=1,2");
    assertThat(Run.of(slurm, mpirun(where)).lines())
        .containsExactlyInAnyOrder("[0] head", "[1] b", "[2] b");
  }

  @Test
  void argumentsEnvironmentAndDirectoryArriveExactly() throws Exception {
    String script =
        """
        odd=$(printf '\\303\\251 "$x" `y` \\047;*\\n\\\\\\tz')
        mkdir "$0/$odd"; cd "$0/$odd"; export INHERITED="$odd"
        "$@" -x "SET=$odd" sh -c 'printf "<%s>" "$@" "$SET" "$INHERITED" "$(basename "$(pwd -P)")"' \\
          - "$odd" ''""";
    String odd = "<é \"$x\" `y` ';*\n\\\tz>";
    List<Object> launch = List.of("env", ssh(), MPIRUN, "-H", "a");
    assertThat(Run.of(head().enter(), "sh", "-c", script, folder, launch))
        .isEqualTo(new Run.Result(0, odd + "<>" + odd + odd + odd, ""));
  }

  @Test
  void aSourceFileNeedsNoSharedFolder() throws Exception {
    head().shell("echo 'void main() { IO.println(6 * 7); }' >/run/OnlyHere.java");
    assertThat(Run.of(mpirun("-H", "a,b", "/run/OnlyHere.java")).lines())
        .containsExactly("42", "42");
  }

  @Test
  void binaryInputReachesARemoteRankAndComesBack() throws Exception {
    byte[] noise = new byte[5 << 20];
    new Random(1).nextBytes(noise);
    Path file = Files.write(folder.resolve("noise"), noise);
    String script = "\"$@\" <\"$0\" | cmp - \"$0\" && echo same";
    assertThat(Run.of("sh", "-c", script, file, mpirun("-H", "a,b", "cat")).lines())
        .containsExactly("same");
  }

  @Test
  void aRemoteFailureIsNamedWithItsHost() throws Exception {
    Run.of(mpirun("-H", "a,b", "java", probe("abort", 7))).assertFailed(7, "rank 1 on b aborted");
    Run.of(mpirun("-H", "head,b", "java", probe("halt", 3))).assertFailed(3, "rank 1 on b exited");
  }

  @ParameterizedTest
  @CsvSource({"absent, No route to host", "nobody@b, Permission denied", "bare, needs a JDK 25"})
  void aHostThatCannotStartEndsTheJob(String host, String cause) throws Exception {
    Run.of(mpirun("-H", "a," + host, "sleep", 600)).assertFailed(1, "on host " + host + ":", cause);
  }

  @Test
  void anotherVersionIsRefusedByName() throws Exception {
    ScriptsTest.executable(folder.resolve("newer"), "echo 'Cohort agent 9.9'; exec cat");
    Run.of(
            head().enter(),
            "env",
            "COHORT_SSH=" + folder.resolve("newer"),
            MPIRUN,
            "-H",
            "a",
            "true")
        .assertFailed(1, "host a", "Cohort " + Version.NUMBER + " cannot work with Cohort 9.9");
  }

  @Test
  void aKilledLauncherLeavesNoRemoteProcess() throws Exception {
    try (Run run = hangOnBothHosts(List.of())) {
      head().shell("kill -KILL $(pgrep -P 0 -x java)");
      assertThat(run.await().status()).isNotZero();
    }
  }

  @Test
  void aCutCableEndsBothSides() throws Exception {
    try (Run run = hangOnBothHosts(List.of("env", "COHORT_HOST_TIMEOUT=6"))) {
      head().shell("ip link set to-b down");
      run.await().assertFailed(1, "lost host b: no answer for 6 s");
    } finally {
      head().shell("ip link set to-b up");
    }
  }

  private static Run hangOnBothHosts(List<String> environment) throws Exception {
    Run run =
        new Run(environment, mpirun("-H", "a,b", "sh", "-c", "echo on $(uname -n); sleep 600"));
    run.awaitLine("on a");
    run.awaitLine("on b");
    return run;
  }

  private static Machine head() {
    return machines.getFirst();
  }

  private static String ssh() {
    return "COHORT_SSH=ssh -F '" + folder.resolve("ssh_config") + "'";
  }

  private static List<Object> mpirun(Object... args) {
    return List.of(head().enter(), "env", ssh(), MPIRUN, List.of(args));
  }
}
