package io.cairn.mapreduce;

import io.cairn.load.Work;
import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ClassUtil;

/** YARN, with tasks that fit its default containers of 1 GB. */
final class ClusterSite extends JobSite {
  private static final long SHARE_BYTES = 128L << 20;
  private static final long BYTES_FOR_SLOT = 256L << 20;
  private static final int MOST_SLOTS = 1000;
  private static final String DEPLOYABLE_JAR = "cairn-mr-bulkload.jar";

  ClusterSite(Configuration conf) {
    super(conf);
  }

  @Override
  int slots(double bytes) {
    int asked = conf.getInt(MRJobConfig.NUM_REDUCES, 1);
    return asked > 1 ? asked : (int) Math.min(MOST_SLOTS, bytes / BYTES_FOR_SLOT + 1);
  }

  @Override
  long shareBytes() {
    return SHARE_BYTES;
  }

  @Override
  long pollMillis() {
    return 500;
  }

  @Override
  Lease prepare(Job job, Work work) {
    Configuration settings = job.getConfiguration();
    tuneShuffle(settings, work);
    // The writers need a part of the heap for sorting bins and for the files' indexes.
    suggest(settings, MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 0.5);
    // Before Hadoop 3.4, the application master does not start on Java 17 without this.
    settings.set(
        MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS,
        settings.get(MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS, "")
            + " --add-opens=java.base/java.lang=ALL-UNNAMED");
    job.setJarByClass(ClusterSite.class);
    if (job.getJar() != null) {
      // The command line runs from the plain jar, which holds none of the libraries.
      File deployable = new File(new File(job.getJar()).getParentFile(), DEPLOYABLE_JAR);
      if (deployable.isFile() && !isSelfContained()) {
        job.setJar(deployable.getPath());
      }
    }
    return () -> {};
  }

  private static boolean isSelfContained() {
    return ClassUtil.findContainingJar(ClusterSite.class)
        .equals(ClassUtil.findContainingJar(Work.class));
  }

  @Override
  String explainFailure(JobStatus status) {
    return ("job %s ended as %s: %s. Its logs are at %s. If the cluster's Java is older than 17,"
            + " name a newer one on its nodes with --java-home")
        .formatted(
            status.getJobID(),
            status.getState(),
            status.getFailureInfo().lines().findFirst().orElse("no cause given"),
            status.getTrackingUrl());
  }
}
