package io.cairn.spark.write;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.spark.Lake;
import io.cairn.spark.TestSpark;
import io.cairn.write.RunBuffer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryManager;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A write's memory, as the memory manager and the task metrics of a real Spark see it. */
class WriteMemoryTest {
  private static final int ROW_BYTES = 10_000;
  private static final int PRIME = 7919;
  private static final MemoryManager MEMORY = TestSpark.SPARK.sparkContext().env().memoryManager();

  private final List<TaskMetrics> spooling = new CopyOnWriteArrayList<>();
  private final List<TaskMetrics> merging = new CopyOnWriteArrayList<>();
  private Lake lake;

  /** Another step of a task, which gives nothing back. */
  private static final class Rival extends MemoryConsumer {
    Rival(TaskMemoryManager task) {
      super(task, MemoryMode.ON_HEAP);
    }

    @Override
    public long spill(long size, MemoryConsumer trigger) {
      return 0;
    }

    /** Asks for more than there is, and returns what the other steps have kept. */
    long squeeze() {
      freeMemory(acquireMemory(Long.MAX_VALUE / 2));
      return taskMemoryManager.getMemoryConsumptionForThisTask();
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(folder);
  }

  @AfterEach
  void nothingLeaks() {
    assertThat(MEMORY.executionMemoryUsed()).isZero();
  }

  /** Writes rows in scattered order, and checks the table. */
  private void write(int rows, int partitions, MapFunction<Long, Long> upstream) throws Exception {
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            (spooling.size() < partitions ? spooling : merging).add(task.taskMetrics());
          }
        };
    SparkContext spark = lake.spark.sparkContext();
    spark.listenerBus().waitUntilEmpty();
    spark.addSparkListener(listener);
    String value = "concat(string(k), repeat('xxxxxxxxxx', %s / 10))".formatted(ROW_BYTES);
    try {
      lake.spark
          .range(0, rows, 1, partitions)
          .map(upstream, Encoders.LONG())
          .selectExpr("value * %s %% %s k".formatted(PRIME, rows))
          .withColumn("v", expr(value))
          .write()
          .format("cairn")
          .option("key", "k")
          .save(lake.path("t"));
      spark.listenerBus().waitUntilEmpty();
    } finally {
      spark.removeSparkListener(listener);
    }
    assertThat(lake.sql("SELECT count(*), sum(k) FROM t WHERE v = " + value))
        .containsExactly(rows + " " + rows * (rows - 1L) / 2);
  }

  @Test
  void aTaskShowsItsMemoryWhichIsLessThanItsRows() throws Exception {
    write(9000, 1, id -> id);
    assertThat(spooling.get(0).peakExecutionMemory())
        .isBetween(SpoolBuffer.MOST_BYTES * 9L / 10, (long) SpoolBuffer.MOST_BYTES);
    assertThat(spooling.get(0).diskBytesSpilled()).isZero();
    assertThat(merging).hasSize(2).allMatch(task -> task.peakExecutionMemory() > 0);
  }

  @Test
  void itMakesDoWithTheShareOfOneTaskInAThousand() throws Exception {
    List<Rival> others =
        LongStream.rangeClosed(1, 1000)
            .mapToObj(task -> new Rival(new TaskMemoryManager(MEMORY, -task)))
            .toList();
    long share = MEMORY.maxOnHeapStorageMemory() / others.size();
    others.forEach(other -> other.acquireMemory(1));
    try {
      write(4000, 1, id -> id);
    } finally {
      others.forEach(other -> other.freeMemory(1));
    }
    assertThat(spooling.get(0).peakExecutionMemory()).isBetween(1L, share);
    assertThat(spooling.get(0).diskBytesSpilled()).isGreaterThan(3000L * ROW_BYTES);
    assertThat(merging).hasSize(2).allMatch(task -> task.peakExecutionMemory() <= share);
  }

  @Test
  void anotherStepOfTheTaskGetsAllOfItBack() throws Exception {
    write(
        1000,
        1,
        id -> {
          if (id == 800) {
            TaskMemoryManager task = TaskContext.get().taskMemoryManager();
            assertThat(task.getMemoryConsumptionForThisTask()).isGreaterThan(id * ROW_BYTES);
            assertThat(new Rival(task).squeeze()).isZero();
          }
          return id;
        });
    assertThat(spooling.get(0).diskBytesSpilled()).isBetween(800L * ROW_BYTES, 810L * ROW_BYTES);
  }

  @Test
  void anotherThreadOfTheTaskGetsItBackAtTheNextRow() throws Exception {
    write(
        1000,
        1,
        id -> {
          TaskMemoryManager task = TaskContext.get().taskMemoryManager();
          if (id == 800) {
            CompletableFuture.supplyAsync(new Rival(task)::squeeze).join();
          } else if (id == 801) {
            assertThat(task.getMemoryConsumptionForThisTask()).isEqualTo(RunBuffer.BASE_BYTES);
          }
          return id;
        });
    assertThat(spooling.get(0).diskBytesSpilled()).isBetween(800L * ROW_BYTES, 810L * ROW_BYTES);
  }

  @Test
  void aTaskThatDiesAfterARunIsRetriedAndAddsNoRowTwice() throws Exception {
    write(
        200,
        1,
        id -> {
          if (id == 100 && TaskContext.get().attemptNumber() == 0) {
            new Rival(TaskContext.get().taskMemoryManager()).squeeze();
            throw new IOException("the first attempt dies");
          }
          return id;
        });
    assertThat(spooling.get(0).diskBytesSpilled()).isPositive();
    assertThat(lake.sql("SELECT added_rows FROM t.history")).containsExactly("200");
    assertThat(lake.files("t")).hasSize(2);
  }

  @Test
  void moreRunsThanATaskCanReadAreMergedTwice() throws Exception {
    write(8100, 270, id -> id);
    assertThat(merging).hasSize(3).allMatch(task -> task.peakExecutionMemory() <= 64 << 20);
  }

  @Test
  void aWriteThatFailsKeepsNothing() throws IOException {
    MapFunction<Long, Long> failing = id -> id < 800 ? id : Math.negateExact(Long.MIN_VALUE);
    assertThatThrownBy(() -> write(1000, 1, failing)).hasMessageContaining("overflow");
    assertThat(lake.files("")).isEmpty();
  }
}
