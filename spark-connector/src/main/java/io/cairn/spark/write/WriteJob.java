package io.cairn.spark.write;

import io.cairn.cell.SplitPoints;
import io.cairn.load.Destination;
import io.cairn.load.Destination.Delivery;
import io.cairn.load.Scratch;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.SparkWorkers;
import io.cairn.spark.write.SortTask.Written;
import io.cairn.spark.write.SpoolWriter.Spooled;
import io.cairn.table.Commit;
import io.cairn.write.KeySample;
import io.cairn.write.RunFile;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The driver's side of one write. Spark's tasks spool the rows as they come; once all are known,
 * with their sizes and keys, a {@link SortJob} makes the files, and one step publishes them.
 */
final class WriteJob {
  private static final Logger LOG = LoggerFactory.getLogger(WriteJob.class);

  private static final String SPOOL = "spool";
  private static final int SAMPLED_KEYS = 1 << 12;
  private static final int KEYS_FOR_REGION = 64;
  private static final int LEAST_KEYS_OF_PARTITION = 64;

  /** Of all partitions. A second job carries them to its tasks, and Spark warns at 1,000 KiB. */
  private static final int HELD_BYTES = 768 << 10;

  private final WriteTarget target;
  private final InputRows input;
  private final Destination destination;
  private final Scratch scratch;

  /** Begins a write, which {@link #commit} or {@link #close} must end. */
  WriteJob(WriteTarget target, InputRows input, UnaryOperator<Commit> amendment)
      throws IOException {
    this.target = target;
    this.input = input;
    this.destination = target.opener().open(amendment);
    this.scratch = destination.begin();
  }

  SpoolWriter.Factory writers(int partitions) throws IOException {
    int regions = target.options().splits(target.conf()).regions();
    int keys = Math.max(SAMPLED_KEYS, KEYS_FOR_REGION * regions) / Math.max(1, partitions);
    return new SpoolWriter.Factory(
        input,
        scratch.path(SPOOL),
        HadoopSettings.of(target.conf()),
        Math.max(LEAST_KEYS_OF_PARTITION, keys),
        HELD_BYTES / Math.max(1, partitions));
  }

  static boolean areEmpty(WriterCommitMessage[] messages) {
    return Spooled.of(messages).stream().allMatch(partition -> partition.rows() == 0);
  }

  void commit(WriterCommitMessage[] messages) throws IOException {
    try {
      publish(Spooled.of(messages));
    } finally {
      close();
    }
    destination.keepUp(new SparkWorkers(), LOG::warn);
  }

  private void publish(List<Spooled> partitions) throws IOException {
    List<RunFile> spool = partitions.stream().flatMap(part -> part.files().stream()).toList();
    long rows = partitions.stream().mapToLong(Spooled::rows).sum();
    double bytes = spool.stream().mapToLong(RunFile::rowBytes).sum();
    KeySample sample =
        new KeySample(
            partitions.stream().flatMap(Spooled::sample).toList(), bytes / Math.max(1, rows));

    SplitPoints regions = destination.regions(target.schema(), sample);
    OptionalLong given = target.options().timestamp();
    long timestamp = given.orElseGet(destination::stamp);
    SortTask task =
        new SortTask(
            input.write(),
            timestamp,
            target.descriptor().families(),
            regions,
            scratch.path("files"),
            target.safeguards());
    List<Written> written =
        new SortJob(scratch.path(SPOOL), sample, target.conf()).run(spool, task);

    boolean stamped = given.isEmpty() && !input.write().ownTimestamps();
    destination.publish(
        new Delivery(
            target.descriptor(),
            regions,
            written.stream().flatMap(part -> part.files().stream()).toList(),
            stamped ? OptionalLong.of(timestamp) : OptionalLong.empty(),
            null));
    long duplicates = written.stream().mapToLong(Written::duplicates).sum();
    LOG.info("Wrote {} rows and deletions, of which {} were duplicates", rows, duplicates);
  }

  /** Deletes what was not published, but nothing that a commit of unknown outcome may hold. */
  void close() {
    try {
      destination.close();
    } catch (IOException e) {
      // This must neither hide why a write failed, nor fail one that has been committed.
      LOG.warn("Could not remove the scratch files in {}", scratch.root(), e);
    }
  }
}
