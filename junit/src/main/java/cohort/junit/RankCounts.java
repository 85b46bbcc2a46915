package cohort.junit;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Makes a test of each rank count in an {@link MpiTest}. */
final class RankCounts implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), MpiTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    MpiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), MpiTest.class).orElseThrow();
    if (Arrays.stream(test.ranks()).min().orElse(0) < 1 || test.timeoutSeconds() < 1) {
      throw new ExtensionConfigurationException(
          "@MpiTest has ranks = %s and timeoutSeconds = %d, but each must be 1 or more"
              .formatted(Arrays.toString(test.ranks()), test.timeoutSeconds()));
    }
    return Arrays.stream(test.ranks()).mapToObj(ranks -> new OnRanks(ranks, test.timeoutSeconds()));
  }
}
