package io.cairn.examples;

import io.cairn.mapreduce.CairnInputFormat;
import io.cairn.mapreduce.Row;
import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** A MapReduce job that adds up the seconds of calls by city: {@code CallsByCity TABLE OUT}. */
public final class CallsByCity extends Configured implements Tool {
  static final class Seconds extends Mapper<NullWritable, Row, Text, LongWritable> {
    @Override
    protected void map(NullWritable none, Row call, Context context)
        throws IOException, InterruptedException {
      String city = call.get("city", String.class);
      Integer secs = call.get("secs", Integer.class);
      if (city != null && secs != null) {
        context.write(new Text(city), new LongWritable(secs));
      }
    }
  }

  @Override
  public int run(String[] args) throws IOException, InterruptedException, ClassNotFoundException {
    Job job = Job.getInstance(getConf(), "calls by city");
    job.setJarByClass(CallsByCity.class);
    CairnInputFormat.setSource(job, args[0]);
    CairnInputFormat.setColumns(job, "city", "secs");
    job.setMapperClass(Seconds.class);
    job.setCombinerClass(LongSumReducer.class);
    job.setReducerClass(LongSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(LongWritable.class);
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(false) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new CallsByCity(), args));
  }
}
