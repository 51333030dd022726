package io.cairn.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whichever file is damaged, and however, a read gives the right answer or an error that names the
 * file, in a heap of 256 MB. {@code -Ddamage.cases} and {@code -Ddamage.first} choose the seeds.
 */
class DamagedFilesTest {
  private static final int QUICK_CASES = 800;

  @Test
  void damageNeverGivesAWrongRow(@TempDir Path scratch) throws IOException, InterruptedException {
    int cases = Integer.getInteger("damage.cases", QUICK_CASES);
    Process run =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (cases > QUICK_CASES ? 4 : 1),
                "-ea",
                "-cp",
                System.getProperty("java.class.path"),
                DamageRun.class.getName(),
                scratch.toString(),
                System.getProperty("damage.first", "1"),
                String.valueOf(cases),
                System.getProperty("corpus", ""))
            .redirectErrorStream(true)
            .start();
    String output = new String(run.getInputStream().readAllBytes(), UTF_8);
    System.out.print(output);

    assertThat(run.waitFor()).as("failed cases").isZero();
    for (DamageTarget.Kind kind : DamageTarget.Kind.values()) {
      assertThat(output).containsPattern("(?m)^" + kind + " .*REFUSED=");
    }
  }
}
