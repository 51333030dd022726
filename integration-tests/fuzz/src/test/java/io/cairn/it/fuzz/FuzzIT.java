package io.cairn.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs Jazzer in a heap of 512 MB, half of which it needs itself: briefly and from a fixed seed, or
 * for {@code -Dfuzz.seconds}. An input that fails stays in {@code target}.
 */
final class FuzzIT {
  private static final int QUICK_RUNS = 6000;
  private static final int LONGEST_INPUT = 4096;
  private static final int SECONDS_FOR_AN_INPUT = 20;

  @Test
  void noInputCrashesOrHangsAParser(@TempDir Path corpus) throws IOException, InterruptedException {
    for (int target = 0; target < Fuzzer.TARGETS.size(); target++) {
      for (byte[] seed : Fuzzer.TARGETS.get(target).seeds()) {
        Fuzzer.TARGETS.get(target).run(seed);
        byte[] input = new ByteBuilder().putByte(target).put(seed).copy().array();
        Files.write(corpus.resolve(UUID.nameUUIDFromBytes(input).toString()), input);
      }
    }
    Integer seconds = Integer.getInteger("fuzz.seconds");
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + (seconds == null ? 1 : 4),
                "-XX:-OmitStackTraceInFastThrow",
                "-Dfuzz.targets=" + Fuzzer.NAMES,
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Fuzzer.class.getName(),
                "--instrumentation_includes=io.cairn.**",
                "--custom_hook_includes=io.cairn.**",
                // The shell's filters are meant to take a regular expression.
                "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection",
                "--reproducer_path=target",
                "-artifact_prefix=target/",
                "-max_len=" + LONGEST_INPUT,
                "-timeout=" + SECONDS_FOR_AN_INPUT,
                "-seed=" + (seconds == null ? 1 : 0),
                seconds == null ? "-runs=" + QUICK_RUNS : "-max_total_time=" + seconds,
                corpus.toString())
            .redirectErrorStream(true)
            .start();
    String report =
        new String(jazzer.getInputStream().readAllBytes(), UTF_8)
            .lines()
            .filter(line -> !line.matches("INFO: .*|#\\d+\\s+(NEW|REDUCE|pulse).*|\".*\" # Uses.*"))
            .collect(joining("\n"));
    System.out.println(report);

    assertThat(jazzer.waitFor()).as("Jazzer's exit status").isZero();
    assertThat(report).containsPattern("Done \\d+ runs");
  }
}
