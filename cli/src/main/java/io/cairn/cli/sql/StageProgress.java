package io.cairn.cli.sql;

import io.cairn.error.Names;
import io.cairn.mr.Progress;
import java.io.PrintWriter;
import java.util.Locale;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** The progress of one statement. Spark plans as it goes, so the bar is its newest stage's. */
final class StageProgress extends SparkListener implements AutoCloseable {
  private final SparkContext spark;
  private final PrintWriter err;
  private final Progress progress;
  private int stages;
  private int stageId = -1;
  private int tasks;
  private int endedTasks;

  StageProgress(SparkContext spark, PrintWriter err) {
    this.spark = spark;
    this.err = err;
    this.progress = new Progress("running", err);
    spark.addSparkListener(this);
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted event) {
    stageId = event.stageInfo().stageId();
    tasks = event.stageInfo().numTasks();
    endedTasks = 0;
    progress.accept(0, "stage " + ++stages);
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd event) {
    if (event.stageId() == stageId) {
      progress.accept((double) ++endedTasks / tasks, "stage " + stages);
    }
  }

  /** Says that a statement is done, naming it by its first word. */
  void confirm(String statement) {
    close();
    err.printf(
        Locale.ROOT,
        "%s done in %.1f s%n",
        Names.printable(statement.split("\\s", 2)[0].toUpperCase(Locale.ROOT)),
        progress.elapsed().toMillis() / 1000.0);
  }

  @Override
  public void close() {
    spark.removeSparkListener(this);
    progress.close();
  }
}
