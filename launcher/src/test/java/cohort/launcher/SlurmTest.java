package cohort.launcher;

import static cohort.launcher.Run.MPIJAVA;
import static cohort.launcher.Run.MPIRUN;
import static cohort.launcher.Run.probe;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under a real Slurm of one node, kept from any network. */
class SlurmTest {
  private static final String CONFIGURATION =
      """
      ClusterName=test
      SlurmctldHost=head
      SlurmUser=root
      AuthInfo=socket=/run/munge.socket
      StateSaveLocation=/run/state
      SlurmdSpoolDir=/run/spool
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/none
      MailProg=/bin/true
      SlurmdParameters=config_overrides
      NodeName=head CPUs=4
      PartitionName=all Nodes=head Default=YES
      """;

  private static Machine machine;
  private static List<Object> inCluster;

  @BeforeAll
  static void startCluster(@TempDir Path folder) throws Exception {
    Run.skipUnless(
        Run.isInstalled("srun", "slurmd", "slurmctld", "munged"), "needs slurm-wlm and munge");
    machine = new Machine("head", folder);
    machine.wire();
    String variable =
        "SLURM_CONF=" + Files.writeString(folder.resolve("slurm.conf"), CONFIGURATION);
    inCluster = List.of(machine.enter(), "env", variable);
    machine.shell("mkdir /run/state /run/spool; umask 77; head -c 64 /dev/urandom >/run/key");
    machine.serve(
        "munged",
        "--foreground",
        "--force",
        "--socket=/run/munge.socket",
        "--key-file=/run/key",
        "--pid-file=/run/munge.pid",
        "--seed-file=/run/munge.seed");
    machine.shell("until munge -n -S /run/munge.socket; do sleep 0.05; done");
    machine.serve("env", variable, "slurmctld", "-D");
    machine.awaitListener(6817);
    machine.serve("env", variable, "slurmd", "-D");
    Run.awaitThat("the node", () -> Run.of(inCluster, "sinfo", "-ho%t").out().equals("idle\n"));
  }

  @AfterAll
  static void stopCluster() {
    if (machine != null) {
      machine.close();
    }
  }

  @Test
  void ranksFindEachOtherThroughPmi2() throws Exception {
    Run.assertFacts(srun("pmi2", 3, "facts").lines(), 0, 0, 0);
    assertThat(srun("pmi2", 2, "hello").lines()).containsExactlyInAnyOrder("0 of 2", "1 of 2");
  }

  @Test
  void abortEndsTheStep() throws Exception {
    Run.Result result = srun("pmi2", 2, "abort", 7);
    assertThat(result.err()).contains("rank 1 aborted the job");
    assertThat(result.status()).isNotZero();
  }

  @Test
  void withoutPmiRanksSayWhatIsMissing() throws Exception {
    srun("none", 2, "hello").assertFailed(1, "one of 2", "srun --mpi=pmi2");
  }

  @Test
  void mpirunFillsAnAllocation() throws Exception {
    assertThat(Run.of(inCluster, "salloc", "-Q", "-n", 3, MPIRUN, "java", probe("hello")).lines())
        .containsExactlyInAnyOrder("0 of 3", "1 of 3", "2 of 3");
  }

  private static Run.Result srun(String mpi, int ranks, Object... args) throws Exception {
    return Run.of(inCluster, "srun", "-Q", "--mpi=" + mpi, "-n", ranks, MPIJAVA, probe(args));
  }
}
