package io.cairn.verify;

import io.cairn.error.Findings;
import io.cairn.plan.Source;
import io.cairn.table.TableLog;
import io.cairn.table.VersionCheck;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;

/**
 * What a check of every stored byte has found. A check writes nothing, and runs on all cores.
 *
 * @param description what was checked, such as {@code table /data/calls}
 * @param versions zero unless it is a table
 * @param files the sound ones: HFiles, indexes, the mirror's and the log's
 * @param cells those in the sound data files, markers and older versions too
 * @param damage a line for each file that is damaged, missing or unreadable
 */
public record Verification(
    String description, long versions, long files, long bytes, long cells, List<String> damage) {
  /**
   * Checks every version that a table retains, with all the files that these need.
   *
   * @hidden
   */
  public static Verification of(TableLog table, Configuration conf, DoubleConsumer progress)
      throws IOException {
    while (true) {
      Tally tally = new Tally(progress);
      VersionCheck versions = new VersionCheck(table, tally.findings);
      new TableCheck(table, tally, conf).run(versions);
      Verification result = tally.result("table " + table.layout(), versions.versions());
      // What a vacuum has taken meanwhile is no damage.
      if (result.damage.isEmpty()
          || new VersionCheck(table, new Findings()).lineage().equals(versions.lineage())) {
        return result;
      }
    }
  }

  /**
   * Checks the files of a snapshot or a folder.
   *
   * @hidden
   */
  public static Verification of(Source hbase, Configuration conf, DoubleConsumer progress)
      throws IOException {
    Tally tally = new Tally(progress);
    new HBaseCheck(hbase, tally, conf).run();
    return tally.result(hbase.description(), 0);
  }
}
