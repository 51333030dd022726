package io.cairn.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A running {@link KilledWriter}, and what it has printed. */
final class WriterProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Path out;
  private final Path err;
  private final Process process;

  WriterProcess(String table, Duration lease, Path scratch) throws IOException {
    out = Files.createTempFile(scratch, "writer", ".out");
    err = Files.createTempFile(scratch, "writer", ".err");
    process =
        Jvm.onThisClasspath()
            .with("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m")
            .command(KilledWriter.class.getName(), List.of(table, lease.toMillis()))
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
  }

  interface Condition {
    boolean holds() throws IOException;
  }

  void await(Condition condition) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.holds()) {
      assertThat(process.isAlive() && System.nanoTime() < deadline)
          .as("the writer goes on, after%n%s", Files.readString(err))
          .isTrue();
      Thread.sleep(2);
    }
  }

  void awaitWrites() throws IOException, InterruptedException {
    await(() -> Files.size(out) > 0);
  }

  void signal(String name) throws IOException, InterruptedException {
    String pid = Long.toString(process.pid());
    assertThat(new ProcessBuilder("sh", "-c", "kill -s $0 $1", name, pid).start().waitFor())
        .isZero();
  }

  /** Whole lines only: a kill can cut the last one short. */
  List<String> lines() throws IOException {
    String text = Files.readString(out);
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
  }

  /** The number of the last write that a thread was told had succeeded, or 0. */
  long acknowledged(String thread) throws IOException {
    return lines().stream()
        .filter(line -> line.startsWith(thread + " "))
        .mapToLong(line -> Long.parseLong(line.substring(thread.length() + 1)))
        .max()
        .orElse(0);
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
