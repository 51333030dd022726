package io.cairn.examples;

import io.cairn.Cairn;
import io.cairn.cell.BinaryText;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.Source;
import io.cairn.schema.ColumnVector;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Adds up the calls from the numbers that begin with some digits: {@code TalkTime TABLE DIGITS}.
 */
public final class TalkTime {
  private TalkTime() {}

  public static void main(String[] args) throws IOException {
    Configuration conf = new Configuration();
    Source table = Cairn.source(args[0], conf);

    // Only the blocks that hold this range of keys are read, and only one column is decoded.
    ScanSpec range =
        ScanSpec.all().withKeys(KeyRanges.of(KeyRange.prefix(BinaryText.parse(args[1]))));
    Projection columns = Projection.of(table.schema()).select(List.of("secs"));

    long calls = 0;
    long seconds = 0;
    try (BatchReader reader = ScanPlan.of(table, range, columns).whole().openBatches(conf)) {
      while (reader.next()) {
        ColumnVector secs = reader.batch().vector(0);
        for (int row = 0; row < reader.batch().size(); row++) {
          seconds += secs.isNull(row) ? 0 : secs.getLong(row);
        }
        calls += reader.batch().size();
      }
    }
    System.out.println(calls + " calls, " + seconds + " seconds");
  }
}
