package io.cairn.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.OptionalDouble;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalSiteTest {
  private static OptionalDouble done(int writers, double mapped, double reduced)
      throws IOException {
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.local.reduce.tasks.maximum", 2);
    Job job = Job.getInstance(conf);
    job.setNumReduceTasks(writers);
    return new LocalSite(conf).done(job, mapped, reduced);
  }

  /** A reduce task that is half through its rows reports five sixths. */
  @ParameterizedTest
  @CsvSource({
    "0, 0.4, 0, 0.4",
    "2, 0.333, 0, 0.25",
    "2, 0.667, 0, 0.5",
    "2, 1, 0.833, 0.75",
    "4, 1, 0.333, 0.5",
    "4, 1, 0.417, 0.625",
    "4, 1, 0.833, 0.75",
    "4, 1, 0.917, 0.875"
  })
  void progressIsEvenThroughEveryWaveOfWriters(
      int writers, double mapped, double reduced, double expected) throws IOException {
    assertThat(done(writers, mapped, reduced)).hasValueCloseTo(expected, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "4, 0", "4, 1"})
  void theEndOfOneTaskIsNotTakenForThatOfAll(int writers, double reduced) throws IOException {
    assertThat(done(writers, 1, reduced)).isEmpty();
  }
}
