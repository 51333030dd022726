package io.cairn.mr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.Cairn;
import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.load.RowOptions;
import io.cairn.mapreduce.CairnInputFormat;
import io.cairn.mapreduce.CairnOutputFormat;
import io.cairn.mapreduce.Row;
import io.cairn.mapreduce.RowMapper;
import io.cairn.mapreduce.RowWriter;
import io.cairn.write.Duplicates;
import io.cairn.write.Nulls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** CairnInputFormat and CairnOutputFormat in real local jobs. */
class UsersJobsTest extends CommandTest {
  /** Lines of a key and a number. */
  static final class FromLines extends RowMapper<LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, RowWriter rows) throws IOException {
      String[] words = line.toString().split(" ");
      rows.set("k", words[0]).set("n", words.length > 1 ? Long.valueOf(words[1]) : null).write();
    }
  }

  static final class CountingLines extends RowMapper<LongWritable, Text> {
    private RowWriter out;
    private int lines;

    @Override
    protected void map(LongWritable offset, Text line, RowWriter rows) {
      out = rows;
      lines++;
    }

    @Override
    protected void cleanup(Context context) throws IOException {
      out.set("k", "lines").set("n", lines).write();
    }
  }

  static final class Doubling extends RowMapper<NullWritable, Row> {
    @Override
    protected void map(NullWritable none, Row row, RowWriter rows) throws IOException {
      rows.set("k", row.get("K")).set("n", 2 * row.get("n", Integer.class)).write();
    }
  }

  @BeforeEach
  void createTable() throws IOException {
    load("k,n,s\na,1,x\nm,2,y\nz,3,z\n", "--key", "k", "--types", "n int", "--splits", "g,t")
        .succeeded();
  }

  private Job job() throws IOException {
    Job job = Job.getInstance(CONF);
    job.getConfiguration().setInt("mapreduce.client.completion.pollinterval", 10);
    job.getConfiguration().set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    return job;
  }

  private boolean writeLines(String lines, RowOptions options) throws Exception {
    return writeLines(FromLines.class, lines, options);
  }

  private boolean writeLines(
      Class<? extends RowMapper<LongWritable, Text>> mapper, String lines, RowOptions options)
      throws Exception {
    Job job = job();
    FileInputFormat.addInputPath(job, new org.apache.hadoop.fs.Path(write("lines", lines).toUri()));
    job.setMapperClass(mapper);
    CairnOutputFormat.configure(job, table().toString(), List.of("k", "n"), options);
    return job.waitForCompletion(false);
  }

  @Test
  void aJobReplacesItsColumnsInOneCommit() throws Exception {
    assertThat(
            writeLines(
                "z 9\na\nb 5\nb 6\n", new RowOptions(Duplicates.LAST, null, Nulls.CLEAR, null)))
        .isTrue();
    assertThat(rows()).containsExactly("a|null|x", "b|6|null", "m|2|y", "z|9|z");
    assertThat(source(table()).version().number()).isEqualTo(2);
  }

  @Test
  void onlyTheLatestRowIsToldByAColumn() {
    assertThatThrownBy(() -> new RowOptions(Duplicates.LATEST, null, Nulls.CLEAR, null))
        .hasMessage("the rule LATEST for duplicates needs a column");
    assertThatThrownBy(() -> new RowOptions(Duplicates.FIRST, "n", Nulls.CLEAR, null))
        .hasMessage("the rule FIRST for duplicates takes no column");
  }

  @Test
  void rowsWrittenAtTheEndOfATaskCount() throws Exception {
    assertThat(writeLines(CountingLines.class, "x\ny\n", RowOptions.DEFAULT)).isTrue();
    assertThat(rows()).contains("lines|2|null");
  }

  @Test
  void aFailedJobChangesNothing() throws Exception {
    List<Path> before = filesIn(table());
    assertThat(writeLines("a 7\nz 1\nz 2\n", RowOptions.DEFAULT)).isFalse();
    assertThat(writeLines("a 7\nz 99999999999\n", RowOptions.DEFAULT)).isFalse();
    assertThat(filesIn(table())).isEqualTo(before);
    assertThatThrownBy(() -> CairnOutputFormat.configure(job(), table().toString(), List.of("n")))
        .hasMessageContaining("must include 'k'");
  }

  @Test
  void aJobForAReplicaIsRefusedBeforeItRuns() throws Exception {
    String replica = folder.resolve("replica").toString();
    Cairn.admin(table().toString(), CONF).replicateTo(replica);
    assertThatThrownBy(() -> CairnOutputFormat.configure(job(), replica, List.of("k", "n")))
        .hasMessageContaining("is a read-only replica");
  }

  @Test
  void aJobReadsARangeOfTheTableThatItWrites() throws Exception {
    Job job = job();
    CairnInputFormat.setSource(job, table().toString());
    CairnInputFormat.setKeys(job, KeyRanges.of(KeyRange.from(ByteString.utf8("b"))));
    job.setMapperClass(Doubling.class);
    job.setNumReduceTasks(2);
    CairnOutputFormat.configure(job, table().toString(), List.of("k", "n"));
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(rows()).containsExactly("a|1|x", "m|4|y", "z|6|z");
  }

  @Test
  void splitsHaveTheSizesOfTheirFiles() throws Exception {
    Job job = job();
    CairnInputFormat.setSource(job, table().toString());
    long sum = 0;
    List<InputSplit> splits = new CairnInputFormat().getSplits(job);
    for (InputSplit split : splits) {
      sum += split.getLength();
    }
    long stored = 0;
    for (Path file : filesIn(table().resolve("data"))) {
      stored += Files.size(file);
    }
    assertThat(splits).hasSize(3);
    assertThat(sum).isEqualTo(stored);
  }

  @Test
  void aCatalogGivesTypesToo() throws Exception {
    Path files = folder.resolve("files");
    run(
            "import",
            write("in.csv", "k,n\nq,21\n"),
            files,
            "--format",
            "hfiles",
            "--mapping",
            "k STRING :key, n INT f:n")
        .succeeded();
    Job job = job();
    CairnInputFormat.setSource(job, files.toString());
    CairnInputFormat.setCatalog(
        job,
        """
        {"table": {"name": "t"}, "rowkey": "key", "columns": {
          "k": {"cf": "rowkey", "col": "key", "type": "string"},
          "n": {"cf": "f", "col": "n", "type": "int"}}}
        """);
    job.setMapperClass(Doubling.class);
    CairnOutputFormat.configure(job, table().toString(), List.of("k", "n"));
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(rows()).contains("q|42|null");
  }

  @Test
  void hbaseFilesAreReadThroughAMapping() throws Exception {
    Path files = folder.resolve("files");
    run(
            "importtsv",
            "-Dimporttsv.columns=HBASE_ROW_KEY,f:n",
            "-Dimporttsv.bulk.output=" + files,
            folder.resolve("none"),
            write("in.tsv", "q\t21\n"))
        .succeeded();
    Job job = job();
    CairnInputFormat.setSource(job, files.toString());
    CairnInputFormat.setMapping(job, "k STRING :key, n INT f:n#s");
    job.setMapperClass(Doubling.class);
    CairnOutputFormat.configure(job, table().toString(), List.of("k", "n"));
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(rows()).contains("q|42|null");
  }
}
