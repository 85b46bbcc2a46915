package cohort.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cohort.internal.job.launch.JobPlan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From what users type to where ranks go. Nothing is started. */
class PlannerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -H a:2,b x                            | a a b
          -hosts a,b,a -n 5 x                   | a a b a a
          --host a:3,b:1 --map-by node x        | a b a a
          -H a,b --map-by ppr:2:node x          | a a b b
          -H a:4,b:4 -ppn 1 -np 3 x             | a b a
          -H a -H b -N 2 --oversubscribe x      | a a b b
          -H a:2,b:2 -np 1 x : -np 2 y          | a a b
          -H a x : -H me@b:2 y : z              | a me@b me@b a
          -H 127.0.0.1,LOCALHOST,[::1]:2 x      | localhost localhost localhost localhost
          --np=2 --map-by :OVERSUBSCRIBE x -H a | localhost localhost
          """)
  void ranksAreMapped(String command, String hosts) throws IOException {
    assertThat(hostsOf(command, Map.of())).isEqualTo(hosts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -np 0 x                 | -np is "0"
          -np four x              | -np is "four"
          -np 50000 x             | limit of 4096
          -np 2                   | no program
          x :                     | no program
          --frob x                | --frob
          -H a:0 x                | the slot count is "0"
          -H -oProxyCommand=y x   | is not HOST
          -H , x                  | names no host
          -f /no/such x           | /no/such: it does not exist
          --map-by ppr:2:socket x | ppr:2:socket
          --bind-to moon x        | moon
          --transport udp x       | udp
          -np 2 --stdin 2 x       | from 0 to 1
          -np 2 -usize 1 x        | -usize is "1"
          -x =1 x                 | name of a variable
          Nothing.java            | no file Nothing.java
          """)
  void mistakesAreNamed(String command, String message) {
    assertThatThrownBy(() -> hostsOf(command, Map.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a slots=2\nb\n",
        "a:2\rb:1",
        "a\na\nb",
        "\ufeff# cluster\r\n\r\n  a\tslots = 2  max_slots=8 # fast\r\nb \r\n",
        "a\u00a0max-slots=4 SLOTS=2\nb#slow"
      })
  void hostfilesReadAlikeHoweverSaved(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("hosts"), text);
    assertThat(hostsOf("-f " + file + " x", Map.of())).isEqualTo("a a b");
    assertThat(hostsOf("x", Map.of("PBS_NODEFILE", file.toString()))).isEqualTo("a a b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"b slots=two", "b 4", "b slot=4", "b:2 slots=3", "b:-1", "$(b)", "-b"})
  void aBadLineIsNamed(String line) throws IOException {
    Path file = Files.writeString(folder.resolve("hosts"), "a\n\n" + line);
    assertThatThrownBy(() -> Hosts.read(file)).hasMessageStartingWith(file + ", line 3: ");
  }

  @Test
  void anotherEncodingIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("hosts"), "a\n", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> Hosts.read(file)).hasMessageContaining("not UTF-8");
  }

  @Test
  void slurmsListsAreExpanded() throws IOException {
    Map<String, String> allocation =
        Map.of(
            "SLURM_JOB_NODELIST", "n[09-10,7],r[1-2]c[0-1],big",
            "SLURM_TASKS_PER_NODE", "2,1(x6),3");
    assertThat(hostsOf("x", allocation))
        .isEqualTo("n09 n09 n10 n7 r1c0 r1c1 r2c0 r2c1 big big big");
    assertThat(hostsOf("-H n7 x", allocation)).isEqualTo("n7");
    assertThatThrownBy(() -> SlurmAllocation.parse("n[1-999999999]", ""))
        .hasMessageContaining("limit");
    assertThatThrownBy(() -> SlurmAllocation.parse("a,b", "2")).hasMessageContaining("has 2 nodes");
  }

  @Test
  void theUniverseIsTheSlotsUnlessGiven() throws IOException {
    assertThat(plan("-H a:5 -np 2 x", Map.of()).universeSize()).isEqualTo(5);
    assertThat(plan("-H a:5 -np 2 -usize 9 x", Map.of()).universeSize()).isEqualTo(9);
  }

  @Test
  void mpijavaLearnsHowManyShareItsHost() {
    assertThat(Mpijava.ranksOnThisHost(Map.of())).isEqualTo(1);
    assertThat(Mpijava.ranksOnThisHost(Map.of("MPI_LOCALNRANKS", "3"))).isEqualTo(3);
    assertThat(
            Mpijava.ranksOnThisHost(
                Map.of("SLURM_STEP_TASKS_PER_NODE", "4(x2),7", "SLURM_NODEID", "2")))
        .isEqualTo(7);
  }

  private static JobPlan plan(String command, Map<String, String> environment) throws IOException {
    return new Planner(Segment.parseAll(List.of(command.split(" "))), environment).plan("");
  }

  private static String hostsOf(String command, Map<String, String> environment)
      throws IOException {
    return plan(command, environment).places().stream()
        .map(JobPlan.Place::host)
        .collect(Collectors.joining(" "));
  }
}
