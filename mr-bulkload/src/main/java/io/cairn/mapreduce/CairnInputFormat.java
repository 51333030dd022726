package io.cairn.mapreduce;

import io.cairn.Cairn;
import io.cairn.cell.KeyRanges;
import io.cairn.error.UsageException;
import io.cairn.plan.Locality;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.schema.Mappings;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Reads a table, an HBase snapshot or a folder of HFiles. Each split gives its rows in key order.
 */
public final class CairnInputFormat extends InputFormat<NullWritable, Row> {
  private static final String SOURCE = "cairn.input.source";
  private static final String SCHEMA = "cairn.input.schema";
  private static final String COLUMNS = "cairn.input.columns";
  private static final String KEYS = "cairn.input.keys";
  private static final long DEFAULT_SPLIT_BYTES = 128 << 20;

  /** For Hadoop. A job calls {@link #setSource}. */
  public CairnInputFormat() {}

  /** Makes this the job's input format. */
  public static void setSource(Job job, String path) throws IOException {
    job.setInputFormatClass(CairnInputFormat.class);
    JobValues.set(job.getConfiguration(), SOURCE, path);
  }

  /** Reads typed rows through hbase-spark's column mapping. */
  public static void setMapping(Job job, String mapping) throws IOException {
    JobValues.set(job.getConfiguration(), SCHEMA, Mappings.parse(mapping));
  }

  /** Reads typed rows through the catalog JSON of hbase-spark or SHC. */
  public static void setCatalog(Job job, String json) throws IOException {
    JobValues.set(job.getConfiguration(), SCHEMA, Mappings.parseCatalog(json));
  }

  /** Decodes only these columns. */
  public static void setColumns(Job job, String... columns) throws IOException {
    JobValues.set(job.getConfiguration(), COLUMNS, columns);
  }

  /** Reads only the rows with these keys. */
  public static void setKeys(Job job, KeyRanges keys) throws IOException {
    JobValues.set(job.getConfiguration(), KEYS, keys);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    String path =
        JobValues.get(conf, SOURCE, String.class)
            .orElseThrow(() -> new UsageException("call CairnInputFormat.setSource first"));
    Source source = Cairn.source(path, conf);
    TokenCache.obtainTokensForNamenodes(job.getCredentials(), new Path[] {source.root()}, conf);
    Projection all =
        Projection.of(JobValues.get(conf, SCHEMA, Schema.class).orElse(source.schema()));
    Projection projection =
        JobValues.get(conf, COLUMNS, String[].class)
            .map(names -> all.select(List.of(names)))
            .orElse(all);
    ScanSpec spec =
        ScanSpec.all().withKeys(JobValues.get(conf, KEYS, KeyRanges.class).orElse(KeyRanges.ALL));
    List<ScanSplit> splits =
        ScanPlan.of(source, spec, projection)
            .splitsOfSize(conf, conf.getLong(FileInputFormat.SPLIT_MAXSIZE, DEFAULT_SPLIT_BYTES));
    Locality locality = new Locality(splits, conf);
    return splits.stream()
        .<InputSplit>map(split -> new RowSplit(split, projection, locality.hostsOf(List.of(split))))
        .toList();
  }

  @Override
  public RecordReader<NullWritable, Row> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new RowReader((RowSplit) split, context.getConfiguration());
  }
}
