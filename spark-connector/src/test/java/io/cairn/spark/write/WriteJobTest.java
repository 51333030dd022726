package io.cairn.spark.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.fs.UnknownOutcomeException;
import io.cairn.spark.Lake;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.Parcel;
import io.cairn.spark.engine.SparkWorkers;
import io.cairn.spark.options.WriteOptions;
import io.cairn.table.Commit;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays Spark's part by hand, for what a local Spark never does. */
class WriteJobTest {
  private static final StructType COLUMNS = StructType.fromDDL("k INT, v STRING");

  private Lake lake;

  @BeforeEach
  void open(@TempDir Path folder) {
    lake = new Lake(folder);
  }

  private WriteJob begin(UnaryOperator<Commit> amendment) throws IOException {
    return begin(new TableWrites(lake.log("t"), new Configuration()), amendment);
  }

  private static WriteJob begin(TableWrites table, UnaryOperator<Commit> amendment)
      throws IOException {
    WriteTarget target = table.createOrWrite(COLUMNS, WriteOptions.of(Map.of("key", "k")), false);
    return new WriteJob(target, InputRows.of(COLUMNS, Set.of(), target), amendment);
  }

  /** Runs an attempt as a task, and returns what it reports. */
  private static Parcel attempt(WriteJob job, int key, String value) throws IOException {
    SpoolWriter.Factory writers = job.writers(1);
    return new SparkWorkers()
        .runEach(
            1,
            task -> {
              try (SpoolWriter writer = writers.createWriter(0, key)) {
                writer.write(FixedRows.row(key, value));
                return writer.commit();
              }
            })
        .get(0);
  }

  @Test
  void onlyTheAttemptThatSparkReportsCounts() throws IOException {
    WriteJob job = begin(UnaryOperator.identity());
    attempt(job, 1, "speculative");
    attempt(job, 2, "x".repeat(1_000_000));
    String dead =
        lake.files("t").stream()
            .max(Comparator.comparing(file -> Path.of(lake.path("t"), file).toFile().length()))
            .orElseThrow();
    Files.writeString(Path.of(lake.path("t"), dead), "never finished");
    job.commit(new Parcel[] {attempt(job, 4, "winner")});
    assertThat(lake.sql("TABLE t")).containsExactly("4 winner");
    assertThat(lake.files("t")).hasSize(2);
  }

  @Test
  void aFewRowsReachTheDriverWithoutAFile() throws IOException {
    WriteJob job = begin(UnaryOperator.identity());
    List<String> before = lake.files("t");
    Parcel few = attempt(job, 1, "short");
    assertThat(lake.files("t")).isEqualTo(before);
    job.commit(new Parcel[] {few, attempt(job, 2, "x".repeat(SortJob.SMALL_BYTES))});
    assertThat(lake.sql("SELECT k, length(v) FROM t"))
        .containsExactlyInAnyOrder("1 5", "2 " + SortJob.SMALL_BYTES);
  }

  @Test
  void aJobThatIsAbortedLeavesNothing() throws IOException {
    WriteJob job = begin(UnaryOperator.identity());
    attempt(job, 1, "x".repeat(1_000_000));
    job.close();
    assertThat(lake.root).isEmptyDirectory();
  }

  @Test
  void anAbortAfterACommitOfUnknownOutcomeDeletesNoData() throws IOException {
    Configuration conf = new Configuration();
    conf.setClass("fs.swebhdfs.impl", LosesItsAnswer.class, FileSystem.class);
    conf.setBoolean("fs.swebhdfs.impl.disable.cache", true);
    TableLog log = Cairn.table("swebhdfs:" + lake.path("t"), conf);
    WriteJob job = begin(new TableWrites(log, conf), UnaryOperator.identity());

    Parcel[] done = {attempt(job, 1, "kept")};
    assertThatThrownBy(() -> job.commit(done)).isInstanceOf(UnknownOutcomeException.class);
    job.close();
    assertThat(lake.sql("TABLE t")).containsExactly("1 kept");
  }

  /** The local disk as a remote store, on which a commit succeeds but cannot be told so. */
  static final class LosesItsAnswer extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("swebhdfs:///");
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      boolean renamed = super.rename(from, to);
      failFor(to);
      return renamed;
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path file, int bufferSize)
        throws IOException {
      failFor(file);
      return super.open(file, bufferSize);
    }

    private static void failFor(org.apache.hadoop.fs.Path file) throws IOException {
      if (file.getName().endsWith(".json")) {
        throw new IOException("connection reset");
      }
    }
  }

  @Test
  void ofTwoRunsOfOneEpochOnlyOneCommits() throws IOException {
    WriteJob first = begin(commit -> commit.forEpoch("s", 3));
    WriteJob second = begin(commit -> commit.forEpoch("s", 3));
    first.commit(new Parcel[] {attempt(first, 1, "first")});
    Parcel[] late = {attempt(second, 1, "second")};
    assertThatThrownBy(() -> second.commit(late)).hasMessageContaining("epoch 3");
    assertThat(lake.sql("TABLE t")).containsExactly("1 first");
    assertThat(lake.files("t")).hasSize(2);
  }
}
