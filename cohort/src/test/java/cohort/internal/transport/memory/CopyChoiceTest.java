package cohort.internal.transport.memory;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.transport.memory.CopyChoice.Method;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;

class CopyChoiceTest {
  private static final int CHUNKS = 200_000;

  /** Made-up nanoseconds for a KiB. */
  private static ToLongFunction<Method> costs(long direct, long libc, long wide) {
    return Map.of(Method.DIRECT, direct, Method.LIBC, libc, Method.WIDE, wide)::get;
  }

  /** The share of the chunks that each method filled. */
  private static Map<Method, Double> fill(CopyChoice choice, ToLongFunction<Method> cost) {
    Map<Method, Double> shares = new EnumMap<>(Method.class);
    for (int i = 0; i < CHUNKS; i++) {
      Method method = choice.method();
      shares.merge(method, 1.0 / CHUNKS, Double::sum);
      if (choice.wantsSample()) {
        choice.record(cost.applyAsLong(method) * Chunk.BYTES / 1024, Chunk.BYTES);
      }
    }
    return shares;
  }

  @Test
  void followsTheFastestMethodAsTheCoresMove() {
    CopyChoice choice = new CopyChoice(true, true, false);
    assertThat(fill(choice, costs(30, 40, 80)).get(Method.DIRECT)).isGreaterThan(0.9);
    assertThat(fill(choice, costs(400, 150, 300)).get(Method.LIBC)).isGreaterThan(0.9);
    assertThat(fill(choice, costs(400, 350, 80)).get(Method.WIDE)).isGreaterThan(0.8);
    assertThat(fill(choice, costs(30, 40, 80)).get(Method.DIRECT)).isGreaterThan(0.9);
  }

  @Test
  void onACrowdedHostItTriesLaterButStillFindsTheFastest() {
    assertThat(fill(new CopyChoice(true, false, true), costs(400, 150, 0)).get(Method.LIBC))
        .isBetween(0.85, 0.95);
  }

  @Test
  void neverTriesWhatIsNotAllowed() {
    ToLongFunction<Method> cost = costs(400, 100, 100);
    assertThat(fill(new CopyChoice(false, false, false), cost)).containsOnlyKeys(Method.DIRECT);
    assertThat(fill(new CopyChoice(true, false, false), cost)).doesNotContainKey(Method.WIDE);
    assertThat(fill(new CopyChoice(false, true, false), cost)).doesNotContainKey(Method.LIBC);
  }

  @Test
  void leavesTheWidePoolUntouchedWhileCopiesAreFast() {
    assertThat(fill(new CopyChoice(true, true, false), costs(30, 30, 10)))
        .doesNotContainKey(Method.WIDE);
  }

  @Test
  void staysPutForASmallGain() {
    assertThat(fill(new CopyChoice(true, false, false), costs(100, 97, 0)).get(Method.DIRECT))
        .isGreaterThan(0.9);
  }

  @Test
  void isNotMisledByPauses() {
    Random random = new Random(1);
    ToLongFunction<Method> cost = costs(30, 60, 80);
    ToLongFunction<Method> paused =
        method -> random.nextInt(20) == 0 ? 100_000 : cost.applyAsLong(method);
    assertThat(fill(new CopyChoice(true, true, false), paused).get(Method.DIRECT))
        .isGreaterThan(0.9);
  }
}
