package io.cairn.mapreduce;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.MapOutputCollector;

/**
 * The output of a map task in a local job: its chunks as they come. {@link InPlaceShuffle} reads
 * each from where it lies, so Hadoop's own sort buffer would only cost copies and memory.
 *
 * <pre>
 * file    chunks as {@link Chunk} writes them
 * index   beside it, for each: i32 partition, i64 key, i32 length
 * </pre>
 */
final class ChunkFile implements MapOutputCollector<LongWritable, Chunk> {

  /** Where a chunk is. */
  record Entry(long key, Path file, long offset, int length) {}

  private DataOutputStream chunks = new DataOutputStream(OutputStream.nullOutputStream());
  private DataOutputStream index = chunks;

  @Override
  public void init(Context context) throws IOException {
    Path file = local(context.getMapTask().getMapOutputFile().getOutputFileForWrite(0));
    chunks = create(file);
    index = create(indexOf(file));
  }

  private static DataOutputStream create(Path file) throws IOException {
    return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
  }

  @Override
  public void collect(LongWritable key, Chunk chunk, int partition) throws IOException {
    try {
      chunk.write(chunks);
      index.writeInt(partition);
      index.writeLong(key.get());
      index.writeInt(Integer.BYTES + chunk.rows().length());
    } catch (IOException e) {
      throw new IOException(LocalSite.SHUFFLE_FAILED + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void flush() throws IOException {
    chunks.flush();
    index.flush();
  }

  @Override
  public void close() throws IOException {
    try (DataOutputStream first = chunks) {
      index.close();
    }
  }

  /** The chunks of one partition in a map task's output. */
  static List<Entry> list(org.apache.hadoop.fs.Path output, int partition) throws IOException {
    Path file = local(output);
    List<Entry> entries = new ArrayList<>();
    ByteBuffer all = ByteBuffer.wrap(Files.readAllBytes(indexOf(file)));
    for (long offset = 0; all.hasRemaining(); ) {
      boolean wanted = all.getInt() == partition;
      Entry entry = new Entry(all.getLong(), file, offset, all.getInt());
      if (wanted) {
        entries.add(entry);
      }
      offset += entry.length();
    }
    return entries;
  }

  private static Path local(org.apache.hadoop.fs.Path path) {
    return Path.of(path.toUri().getPath());
  }

  private static Path indexOf(Path file) {
    return file.resolveSibling(file.getFileName() + ".index");
  }
}
