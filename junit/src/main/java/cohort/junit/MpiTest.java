package cohort.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test, in place of {@code @Test}, whose method runs on several ranks at once: threads of
 * this JVM, as in {@link cohort.Mpi#runThreads}. A parameter of type {@link cohort.Comm} gets each
 * rank's world.
 *
 * <pre>{@code
 * @MpiTest(ranks = {1, 4})
 * void everyRankIsCounted(Comm world) {
 *   assertEquals(world.size(), world.allreduce(1, Op.SUM));
 * }
 * }</pre>
 *
 * <p>The test fails with what the first failing rank threw, and the other ranks are stopped. All
 * ranks share the test's instance and its other arguments; set-up and tear-down methods run once.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(RankCounts.class)
public @interface MpiTest {
  /** The number of ranks. The test runs once for each that is given. */
  int[] ranks();

  /** After this long the test fails, and shows where each unfinished rank was. */
  int timeoutSeconds() default 60;
}
