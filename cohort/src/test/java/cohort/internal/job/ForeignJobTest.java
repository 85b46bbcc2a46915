package cohort.internal.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ForeignJobTest {
  private static final int SIZE = 3;

  private final Map<String, String> values = new ConcurrentHashMap<>();
  private final Phaser barrier = new Phaser(SIZE);

  @Test
  void cardsOfAnyLengthAndContentArriveExactly() throws Exception {
    List<String> cards = List.of("", "a b=c\n\0é€ ".repeat(300), "x".repeat(174));
    assertThat(onEachRank(rank -> job(rank, "1").exchange(cards.get(rank)))).containsOnly(cards);
  }

  @Test
  void allGetOneSecretThatTheLauncherNeverSees() throws Exception {
    Base64.Encoder asPosted = Base64.getUrlEncoder().withoutPadding();
    List<String> secrets = onEachRank(rank -> asPosted.encodeToString(job(rank, "1").secret()));
    assertThat(secrets).containsOnly(secrets.getFirst());
    assertThat(values.values()).isNotEmpty().noneMatch(value -> value.contains(secrets.getFirst()));
  }

  @Test
  void versionsRefuseEachOtherByName() {
    assertThatThrownBy(() -> onEachRank(rank -> job(rank, rank == 2 ? "2.0" : "1.0").exchange("")))
        .hasMessageContaining("Cohort 1.0 cannot work with Cohort 2.0 in rank 2");
  }

  private static <T> List<T> onEachRank(IntFunction<T> body)
      throws InterruptedException, ExecutionException {
    List<Future<T>> futures = new ArrayList<>();
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (int i = 0; i < SIZE; i++) {
        int rank = i;
        futures.add(threads.submit(() -> body.apply(rank)));
      }
    }
    List<T> results = new ArrayList<>();
    for (Future<T> future : futures) {
      results.add(future.get());
    }
    return results;
  }

  private Job job(int rank, String version) {
    KeyValueStore store =
        new KeyValueStore() {
          @Override
          public Facts facts() {
            return new Facts(rank, SIZE, -1, -1);
          }

          @Override
          public void put(String key, String value) {
            assertThat(value).matches("[\\w.-]{1," + MAX_VALUE + "}");
            assertThat(values.put(rank + key, value)).isNull();
          }

          @Override
          public void fence() {
            barrier.arriveAndAwaitAdvance();
          }

          @Override
          public String get(int owner, String key) {
            return values.get(owner + key);
          }

          @Override
          public void abort(int status) throws IOException {
            throw new IOException("not expected");
          }

          @Override
          public void disconnect() {}
        };
    return new ForeignJob(store, version);
  }
}
