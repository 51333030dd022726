package io.cairn.table;

import static io.cairn.table.TestTable.CELLS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class CommitRaceTest {
  private static final int LOADS = 12;

  @TempDir Path folder;

  /** A writer in a process of its own. It says when it is ready, and starts when its input ends. */
  public static final class Child {
    public static void main(String[] args) throws IOException {
      load(
          Path.of(args[0]),
          args[1],
          () -> {
            System.out.print('!');
            System.out.flush();
            System.in.transferTo(System.out);
          });
    }

    private Child() {}
  }

  private interface Gate {
    void await() throws IOException;
  }

  /** Prepares loads that all begin at one time, and commits them once the gate opens. */
  private static void load(Path folder, String writer, Gate gate) throws IOException {
    TestTable table = new TestTable(folder);
    List<Commit> commits = new ArrayList<>();
    for (int i = 0; i < LOADS; i++) {
      NewFile file = table.file("%s%d/a@1000=x".formatted(writer, i));
      commits.add(Commit.append(CELLS).add(List.of(file)).stampedAt(1000));
    }
    gate.await();
    for (Commit commit : commits) {
      table.log.commit(commit);
    }
  }

  private void assertNothingLost(int writers) throws IOException {
    TestTable table = new TestTable(folder);
    TableVersion latest = table.log.latest();
    assertThat(latest.number()).isEqualTo((long) writers * LOADS);
    assertThat(table.scan().split(" ")).hasSize(writers * LOADS);
    assertThat(
            latest.slices().stream()
                .sorted(Comparator.comparingLong(slice -> slice.write().rank()))
                .map(slice -> slice.timestamps().min())
                .toList())
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(table.versionFile(1).getParent().toFile().list()).hasSize(writers * LOADS + 1);
    assertThat(table.versionFile(1).resolveSibling("head").toFile().list()).hasSize(1);
  }

  private static <T> List<T> race(int count, IntFunction<Callable<T>> runner) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> end : threads.invokeAll(IntStream.range(0, count).mapToObj(runner).toList())) {
        results.add(end.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void threadsLoseNoCommit() throws Exception {
    race(
        5,
        writer ->
            () -> {
              load(folder, "w" + writer + "-", () -> {});
              return writer;
            });

    assertNothingLost(5);
  }

  @Test
  void processesLoseNoCommit() throws Exception {
    List<Process> children = new ArrayList<>();
    try {
      for (String writer : List.of("a", "b", "c")) {
        children.add(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Child.class.getName(),
                    folder.toString(),
                    writer)
                .start());
      }
      for (Process child : children) {
        assertThat(child.getInputStream().read()).isEqualTo('!');
      }
      for (Process child : children) {
        child.getOutputStream().close();
      }
      for (Process child : children) {
        String errors = new String(child.getErrorStream().readAllBytes(), UTF_8);
        assertThat(child.waitFor()).as(errors).isZero();
      }
    } finally {
      children.forEach(Process::destroyForcibly);
    }

    assertNothingLost(children.size());
  }

  @Test
  void ofRivalCreatorsExactlyOneWins() throws Exception {
    CyclicBarrier start = new CyclicBarrier(6);

    List<String> outcomes =
        race(
            start.getParties(),
            rival ->
                () -> {
                  TableLog log = new TestTable(folder).log;
                  Family family = Family.named("f" + rival);
                  start.await();
                  try {
                    log.commit(Commit.append(new TableDescriptor(null, List.of(family))));
                    return family.name();
                  } catch (CommitConflictException e) {
                    return "lost";
                  }
                });

    String winner = new TestTable(folder).log.latest().descriptor().families().get(0).name();
    assertThat(outcomes).containsOnly("lost", winner);
  }
}
