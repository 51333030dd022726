package io.cairn.spark.write;

import io.cairn.cell.ByteString;
import io.cairn.fs.FileSystems;
import io.cairn.spark.engine.HadoopSettings;
import io.cairn.spark.engine.Io;
import io.cairn.spark.engine.Parcel;
import io.cairn.write.KeySample;
import io.cairn.write.KeySampler;
import io.cairn.write.PackedRow;
import io.cairn.write.RowSource;
import io.cairn.write.RunFile;
import io.cairn.write.RunWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DeltaWriter;
import org.apache.spark.sql.connector.write.DeltaWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;

/**
 * One attempt at a partition of a write: packs its rows into sorted {@link RunFile}s, and samples
 * their keys. Only files that the driver is told of are ever read, so no other attempt can add a
 * row.
 */
final class SpoolWriter implements DeltaWriter<InternalRow> {
  /**
   * What an attempt has written.
   *
   * @param keys a sample of the rows, in the form that is quickest to serialize
   */
  record Spooled(List<RunFile> files, List<byte[]> keys, long rows) implements Serializable {
    Stream<KeySample.Entry> sample() {
      double share = (double) rows / keys.size();
      return keys.stream().map(key -> new KeySample.Entry(ByteString.wrap(key), share));
    }

    static List<Spooled> of(WriterCommitMessage[] messages) {
      return Stream.of(messages).map(message -> ((Parcel) message).open(Spooled.class)).toList();
    }
  }

  /**
   * @param sampledKeys how many keys of a partition to keep at most
   * @param heldBytes up to which size a partition's last run goes to the driver, not to a file
   */
  record Factory(
      InputRows input, Path folder, HadoopSettings settings, int sampledKeys, int heldBytes)
      implements DeltaWriterFactory, StreamingDataWriterFactory {
    @Override
    public SpoolWriter createWriter(int partition, long task) {
      return Io.call(() -> new SpoolWriter(this, partition));
    }

    @Override
    public SpoolWriter createWriter(int partition, long task, long epoch) {
      return createWriter(partition, task);
    }
  }

  private final InputRows.Packer packer;
  private final KeySampler sampler;
  private final RunWriter out;
  private final int heldBytes;
  private final SpoolBuffer buffer = new SpoolBuffer(TaskContext.get(), this::writeRun);
  private final List<RunFile> files = new ArrayList<>();
  private long rows;

  private SpoolWriter(Factory job, int partition) throws IOException {
    FileSystem fs = FileSystems.of(job.folder(), job.settings().toConfiguration());
    this.out = new RunWriter(fs, job.folder());
    this.heldBytes = job.heldBytes();
    this.packer = job.input().packer(partition);
    this.sampler = new KeySampler(job.sampledKeys());
  }

  @Override
  public void insert(InternalRow row) throws IOException {
    add(packer.pack(row));
  }

  /** The deletion counts only if the key has changed: otherwise the new row takes its place. */
  @Override
  public void update(InternalRow metadata, InternalRow key, InternalRow row) throws IOException {
    delete(metadata, key);
    insert(row);
  }

  @Override
  public void delete(InternalRow metadata, InternalRow key) throws IOException {
    add(packer.packDeletion(key));
  }

  private void add(PackedRow row) throws IOException {
    rows++;
    buffer.add(row.bytes());
  }

  private void writeRun(RowSource sorted) throws IOException {
    files.addAll(out.write(sampled(sorted)));
  }

  private void holdRun(RowSource sorted) throws IOException {
    files.addAll(out.hold(sampled(sorted)));
  }

  /** Keys that are sampled in order cut the rows far more evenly than as many random ones. */
  private RowSource sampled(RowSource sorted) {
    return () -> {
      PackedRow row = sorted.next();
      if (row != null) {
        sampler.offer(row.key());
      }
      return row;
    };
  }

  @Override
  public Parcel commit() throws IOException {
    buffer.flush(buffer.size() <= heldBytes ? this::holdRun : this::writeRun);
    List<byte[]> keys = sampler.entries().stream().map(entry -> entry.key().array()).toList();
    return new Parcel(new Spooled(files, keys, rows));
  }

  @Override
  public void abort() throws IOException {
    out.abandon();
  }

  @Override
  public void close() {
    buffer.release();
  }
}
