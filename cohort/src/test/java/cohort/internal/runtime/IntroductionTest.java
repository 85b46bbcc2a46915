package cohort.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import cohort.internal.transport.Card;
import java.math.BigInteger;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntroductionTest {
  @Test
  void aHostHasTheCoresThatItsProcessesAreBoundToBetweenThem() {
    var everyone =
        Stream.of(bound("a b", 0), bound("a b", 70), bound("c", 0), bound("c", 0), bound("a b", 1))
            .map(each -> Introduction.decode(each.encode()))
            .toList();
    assertThat(Introduction.cards(everyone)).extracting(Card::cores).containsExactly(3, 3, 1, 1, 3);
  }

  private static Introduction bound(String host, int cpu) {
    return new Introduction(-5, BigInteger.ONE.shiftLeft(cpu), new Card(host, 1, Map.of()));
  }
}
