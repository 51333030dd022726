package io.cairn.spark;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.Bytes;
import io.cairn.fs.FileSystems;
import io.cairn.fs.QuickClose;
import io.cairn.load.Scratch;
import io.cairn.write.KeySample;
import io.cairn.write.KeySampler;
import io.cairn.write.PackedRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DeltaWriter;
import org.apache.spark.sql.connector.write.DeltaWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a partition of a write: packs its rows into {@link SpoolFile}s, and samples their
 * keys. Only files that the driver is told of are ever read, so no other attempt can add a row.
 */
final class SpoolWriter implements DeltaWriter<InternalRow> {
  private static final int BLOCK_BYTES = 256 << 10;

  /** Small enough for many tasks to share the next step, even if the input was one partition. */
  private static final long FILE_BYTES = 64 << 20;

  /** What an attempt has written. */
  record Spooled(List<SpoolFile> files, List<KeySample.Entry> keys, long rows)
      implements Serializable {
    static List<Spooled> of(WriterCommitMessage[] messages) {
      return Stream.of(messages).map(message -> ((Parcel) message).open(Spooled.class)).toList();
    }
  }

  /**
   * @param sampledKeys how many keys of a partition to keep at most
   */
  record Factory(InputRows input, Path folder, HadoopSettings settings, int sampledKeys)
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

  private final FileSystem fs;
  private final Path prefix;
  private final InputRows.Packer packer;
  private final KeySampler sampler;
  private final ByteBuilder block = new ByteBuilder().putInt(0);
  private final List<SpoolFile> files = new ArrayList<>();
  private @Nullable FSDataOutputStream out;
  private long rows;

  private SpoolWriter(Factory job, int partition) throws IOException {
    this.fs = FileSystems.of(job.folder(), job.settings().toConfiguration());
    this.prefix = new Path(job.folder(), Scratch.uniqueName());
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
    sampler.offer(row.key());
    if (block.put(row.bytes()).length() >= BLOCK_BYTES) {
      writeBlock();
    }
  }

  private void writeBlock() throws IOException {
    if (out == null) {
      out = QuickClose.create(fs, path(files.size()));
    }
    Bytes.putInt(block.array(), 0, block.length() - Integer.BYTES);
    out.write(block.array(), 0, block.length());
    block.clear().putInt(0);
    if (out.getPos() >= FILE_BYTES) {
      close();
    }
  }

  private Path path(int number) {
    return prefix.suffix("-" + number);
  }

  @Override
  public Parcel commit() throws IOException {
    if (block.length() > Integer.BYTES) {
      writeBlock();
    }
    close();
    return new Parcel(new Spooled(files, sampler.entries(), rows));
  }

  @Override
  public void abort() throws IOException {
    close();
    for (SpoolFile file : files) {
      fs.delete(file.path(), false);
    }
  }

  @Override
  public void close() throws IOException {
    try (FSDataOutputStream closing = out) {
      out = null;
      if (closing != null) {
        files.add(new SpoolFile(path(files.size()), closing.getPos()));
      }
    }
  }
}
