package cohort.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.CodeAttribute;
import org.junit.jupiter.api.Test;

class HotCallsTest {
  private static final int LARGEST_THAT_HOTSPOT_INLINES = 325;

  @Test
  void performIsTooLongToBeInlined() throws IOException {
    try (InputStream bytes = HotCalls.class.getResourceAsStream("HotCalls.class")) {
      assertThat(ClassFile.of().parse(bytes.readAllBytes()).methods())
          .filteredOn(method -> method.methodName().equalsString("perform"))
          .extracting(method -> ((CodeAttribute) method.code().orElseThrow()).codeLength())
          .singleElement()
          .matches(length -> length > LARGEST_THAT_HOTSPOT_INLINES);
    }
  }
}
