package cohort.internal.job.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryTest {
  @Test
  void aCacheIsUsedOnlyWithTheJarsThatItWasMadeFor(@TempDir Path folder) throws IOException {
    File jar = Files.writeString(folder.resolve("cohort.jar"), "old").toFile();
    File dialect = Files.writeString(folder.resolve("openmpi-api.jar"), "dialect").toFile();
    Library plain = new Library(jar.getPath(), null);
    assertThat(Library.at(jar)).isEqualTo(plain);
    Path cache = Files.createFile(Library.cacheOf(jar, dialect).toPath());
    assertThat(Library.at(jar)).isEqualTo(new Library(jar + ":" + dialect, cache.toString()));
    Files.writeString(jar.toPath(), "new");
    assertThat(Library.at(jar)).isEqualTo(plain);
  }
}
