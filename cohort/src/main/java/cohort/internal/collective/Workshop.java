package cohort.internal.collective;

import cohort.internal.engine.Context;
import cohort.internal.engine.Members;
import cohort.internal.settings.Settings;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * What one endpoint keeps for the collectives of all its communicators. Guarded by the endpoint's
 * lock.
 */
final class Workshop {
  private static final int MOST_IDLE_KITS = 4;
  private static final int WORD_PROGRAMS = 64;

  final ScheduleCache schedules;

  /** What this endpoint's collectives have sent. */
  long messagesSent;

  long bytesSent;

  private final ArrayDeque<Kit> idleKits = new ArrayDeque<>(MOST_IDLE_KITS);
  private final @Nullable WordProgram[] wordPrograms = new WordProgram[WORD_PROGRAMS];
  private @Nullable Call spare;
  private @Nullable WordRun spareWordRun;

  Workshop(Settings settings) {
    schedules = new ScheduleCache(Algorithms.of(settings));
  }

  /** Needs no lock: if two threads make one each, either will do. */
  static Workshop of(Context context) {
    if (context.endpoint.workshop instanceof Workshop workshop) {
      return workshop;
    }
    Workshop workshop = new Workshop(context.endpoint.engine.settings);
    context.endpoint.workshop = workshop;
    return workshop;
  }

  /**
   * For a blocking call. While one is out, the next caller gets a new one, which becomes the spare.
   */
  Call borrowCall(Context context) {
    while (spare == null || !spare.run.borrow()) {
      spare = new Call(context, this);
      spare.run.keepsKit = true;
    }
    return spare;
  }

  WordRun borrowWordRun(Context context) {
    while (spareWordRun == null || !spareWordRun.receive.borrow()) {
      spareWordRun = new WordRun(context, this);
    }
    return spareWordRun;
  }

  @SuppressWarnings("ReferenceEquality") // A communicator and its dups share one Members.
  @Nullable WordProgram wordProgram(Members members, int bytes) {
    WordProgram program = wordPrograms[slot(members, bytes)];
    return program != null && program.members == members && program.bytes == bytes ? program : null;
  }

  void keep(WordProgram program) {
    wordPrograms[slot(program.members, program.bytes)] = program;
  }

  private static int slot(Members members, int bytes) {
    return (members.hashCode() + bytes) & (WORD_PROGRAMS - 1);
  }

  Kit takeKit() {
    Kit kit = idleKits.pollLast();
    return kit != null ? kit : new Kit();
  }

  void putBack(Kit kit) {
    if (idleKits.size() < MOST_IDLE_KITS) {
      idleKits.addLast(kit);
    }
  }
}
