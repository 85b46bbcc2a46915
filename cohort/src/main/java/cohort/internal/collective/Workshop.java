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
    return context.endpoint.workshop instanceof Workshop workshop ? workshop : open(context);
  }

  // Creation stays in methods of its own. The JIT inlines even a cold constructor, and its escape
  // analysis of these linked objects then takes half a second in each caller.
  private static Workshop open(Context context) {
    Workshop workshop = new Workshop(context.endpoint.engine.settings);
    context.endpoint.workshop = workshop;
    return workshop;
  }

  /**
   * For a blocking call. While one is out, the next caller gets a new one, which becomes the spare.
   */
  Call borrowCall(Context context) {
    return spare != null && spare.run.borrow() ? spare : newSpare(context);
  }

  private Call newSpare(Context context) {
    Call call = new Call(context, this);
    call.run.keepsKit = true;
    call.run.borrow();
    spare = call;
    return call;
  }

  WordRun borrowWordRun(Context context) {
    WordRun run = spareWordRun;
    return run != null && run.receive.borrow() ? run : newSpareWordRun(context);
  }

  private WordRun newSpareWordRun(Context context) {
    WordRun run = new WordRun(context, this);
    run.receive.borrow();
    spareWordRun = run;
    return run;
  }

  @SuppressWarnings("ReferenceEquality") // A communicator and its dups share one Members.
  @Nullable WordProgram wordProgram(Collective collective, Members members, int bytes) {
    WordProgram program = wordPrograms[slot(collective, members, bytes)];
    return program != null
            && program.collective == collective
            && program.members == members
            && program.bytes == bytes
        ? program
        : null;
  }

  void keep(WordProgram program) {
    wordPrograms[slot(program.collective, program.members, program.bytes)] = program;
  }

  /** One communicator's programs never share a slot. */
  @SuppressWarnings("EnumOrdinal") // Only a hash.
  private static int slot(Collective collective, Members members, int bytes) {
    return (members.hashCode() + 2 * collective.ordinal() + bytes / Long.BYTES)
        & (WORD_PROGRAMS - 1);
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
