package io.cairn.mapreduce;

import io.cairn.load.Work;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * A split for each share of the work. The work reads its own input, so the record reader only
 * carries the progress: MapReduce asks for that whenever the mapper takes a record.
 */
final class ShareInputFormat extends InputFormat<NullWritable, NullWritable> {
  static final class Split extends InputSplit implements Writable {
    int share;
    volatile float done;

    // Only the driver needs these.
    private long bytes;
    private List<String> hosts = List.of();

    Split() {}

    Split(int share, Work.Share description) {
      this.share = share;
      this.bytes = description.bytes();
      this.hosts = description.hosts();
    }

    @Override
    public long getLength() {
      return bytes;
    }

    @Override
    public String[] getLocations() {
      return hosts.toArray(String[]::new);
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(share);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      share = in.readInt();
    }
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<Work.Share> shares = JobTask.work(job.getConfiguration()).shares();
    return IntStream.range(0, shares.size())
        .<InputSplit>mapToObj(i -> new Split(i, shares.get(i)))
        .toList();
  }

  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new RecordReader<>() {
      @Override
      public void initialize(InputSplit same, TaskAttemptContext sameContext) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return ((Split) split).done;
      }

      @Override
      public void close() {}
    };
  }
}
