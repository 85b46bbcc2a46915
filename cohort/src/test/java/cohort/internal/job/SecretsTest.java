package cohort.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void sealedBytesShowNothingAndOpenOnlyWithTheSecret() {
    byte[] secret = Secrets.create();
    byte[] plain = "the same eight, the same eight, ".getBytes(UTF_8);
    byte[] sealed = Secrets.seal(secret, plain);
    assertThat(Secrets.unseal(secret, sealed)).isEqualTo(plain);
    assertThat(Secrets.unseal(Secrets.create(), sealed)).isNotEqualTo(plain);
    assertThat(Secrets.seal(secret, plain)).isNotEqualTo(sealed);
    assertThat(Arrays.copyOfRange(sealed, 16, 32)).isNotEqualTo(Arrays.copyOfRange(sealed, 32, 48));
    assertThat(Secrets.unseal(secret, Secrets.seal(secret, new byte[0]))).isEmpty();
  }
}
