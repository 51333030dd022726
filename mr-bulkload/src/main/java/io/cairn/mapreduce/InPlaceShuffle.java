package io.cairn.mapreduce;

import io.cairn.cell.ByteBuilder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.util.Progress;
import org.jspecify.annotations.Nullable;

/**
 * The shuffle of a local job: it sorts the places of the chunks in the {@link ChunkFile}s, and
 * reads them from there. Hadoop's own would first copy them, which on one machine only doubles the
 * writing and the space.
 */
final class InPlaceShuffle implements ShuffleConsumerPlugin<LongWritable, Chunk> {
  private @Nullable Context<LongWritable, Chunk> task;

  @Override
  public void init(Context<LongWritable, Chunk> context) {
    task = context;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    Context<LongWritable, Chunk> context = Objects.requireNonNull(task);
    List<ChunkFile.Entry> entries = new ArrayList<>();
    for (MapOutputFile output : context.getLocalMapFiles().values()) {
      entries.addAll(
          ChunkFile.list(output.getOutputFile(), context.getReduceId().getTaskID().getId()));
    }
    entries.sort(Comparator.comparingLong(ChunkFile.Entry::key));
    context.getCopyPhase().complete();
    return new Chunks(entries);
  }

  @Override
  public void close() {}

  private static final class Chunks implements RawKeyValueIterator {
    private final List<ChunkFile.Entry> entries;
    private final ByteBuilder bytes = new ByteBuilder();
    private final DataInputBuffer key = new DataInputBuffer();
    private final DataInputBuffer value = new DataInputBuffer();
    private final Progress progress = new Progress();
    private int next;

    Chunks(List<ChunkFile.Entry> entries) {
      this.entries = entries;
    }

    @Override
    public boolean next() throws IOException {
      if (next == entries.size()) {
        return false;
      }
      ChunkFile.Entry entry = entries.get(next++);
      byte[] array = bytes.clear().putLong(entry.key()).reserve(entry.length());
      // Opening costs little beside the read, and there may be more files than can be open at once.
      try (RandomAccessFile file = new RandomAccessFile(entry.file().toFile(), "r")) {
        file.seek(entry.offset());
        file.readFully(array, Long.BYTES, entry.length());
      }
      key.reset(array, Long.BYTES);
      value.reset(array, Long.BYTES, entry.length());
      progress.set((float) next / entries.size());
      return true;
    }

    @Override
    public DataInputBuffer getKey() {
      return key;
    }

    @Override
    public DataInputBuffer getValue() {
      return value;
    }

    @Override
    public Progress getProgress() {
      return progress;
    }

    @Override
    public void close() {}
  }
}
