package io.cairn.examples;

import io.cairn.mapreduce.CairnOutputFormat;
import io.cairn.mapreduce.RowMapper;
import io.cairn.mapreduce.RowWriter;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * A MapReduce job that fills in the length of calls from a log with lines such as {@code END
 * call=13500000001_1 after 60s}: {@code LoadSwitchLog LOG TABLE}. Other columns stay as they are.
 */
public final class LoadSwitchLog extends Configured implements Tool {
  static final class EndedCalls extends RowMapper<LongWritable, Text> {
    private static final Pattern END = Pattern.compile("END call=(\\S+) after (\\d+)s");

    @Override
    protected void map(LongWritable offset, Text line, RowWriter rows) throws IOException {
      Matcher end = END.matcher(line.toString());
      if (end.find()) {
        rows.set("id", end.group(1)).set("secs", Integer.parseInt(end.group(2))).write();
      }
    }
  }

  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(getConf(), "load switch log");
    job.setJarByClass(LoadSwitchLog.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    job.setMapperClass(EndedCalls.class);
    CairnOutputFormat.configure(job, args[1], List.of("id", "secs"));
    return job.waitForCompletion(false) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new LoadSwitchLog(), args));
  }
}
