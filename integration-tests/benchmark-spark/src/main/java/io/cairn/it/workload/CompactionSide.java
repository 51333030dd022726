package io.cairn.it.workload;

import io.cairn.Cairn;
import io.cairn.cell.KeyRanges;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import java.io.File;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * The major compaction of a copy of a table, after one to warm up. The arguments are {@code RUNS
 * COPY WORKLOAD TABLE}.
 */
public final class CompactionSide {
  private CompactionSide() {}

  public static void main(String[] arguments) throws Exception {
    Configuration conf = new Configuration();
    File copy = new File(arguments[1]);
    new Timing(1, Integer.parseInt(arguments[0]))
        .measure(
            arguments[2],
            number -> {
              FileUtils.deleteDirectory(copy);
              FileUtils.copyDirectory(new File(arguments[3]), copy);
              Upkeep upkeep = Upkeep.of(Cairn.table(copy.toString(), conf), conf);
              return () -> upkeep.runDue(KeyRanges.ALL, Occasion.MAJOR).compactions() + " regions";
            });
  }
}
