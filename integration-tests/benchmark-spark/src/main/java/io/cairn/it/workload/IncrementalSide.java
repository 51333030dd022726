package io.cairn.it.workload;

import io.cairn.Cairn;
import io.cairn.Table;
import io.cairn.api.Put;
import io.cairn.api.Row;
import io.cairn.api.Rows;
import io.cairn.api.Scan;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Times full exports of {@code calls}, and incremental ones after a change to one region. The
 * arguments are {@code RUNS OUT WORKLOADS TABLE}; OUT ends as the last incremental export left it.
 */
public final class IncrementalSide {
  private static final int ROWS_FOR_CHANGE = 100;

  private IncrementalSide() {}

  public static void main(String[] arguments) throws Exception {
    Timing timing = new Timing(Side.WARM_UP_RUNS, Integer.parseInt(arguments[0]));
    Path out = Path.of(arguments[1]);
    String table = arguments[3];
    timing.measure(
        "full",
        run -> {
          FileUtils.deleteDirectory(out.toFile());
          return () -> export(table, out);
        });
    timing.measure(
        "incremental",
        run -> {
          change(table, run);
          return () -> export(table, out, "--incremental");
        });
  }

  private static String export(String table, Path out, String... flags) throws IOException {
    CairnSide.export(table, out.toString(), List.of(flags));
    return "done";
  }

  /** Gives rows all over one region a new value, and flushes it. Each run has another region. */
  private static void change(String path, int run) throws IOException {
    try (Table table = Cairn.open(path)) {
      KeyRange region = table.regions().get(Math.floorMod(run, table.regions().size()));
      byte[] secs = ByteBuffer.allocate(Integer.BYTES).putInt(run).array();
      List<Put> puts = new ArrayList<>();
      long count = 0;
      try (Rows<Row> rows = table.scan(new Scan().within(KeyRanges.of(region)))) {
        for (Row row : rows) {
          if (count++ % ROWS_FOR_CHANGE == 0) {
            puts.add(new Put(row.key().array()).add("d", "secs", secs));
          }
        }
      }
      table.put(puts);
      table.flush();
    }
  }
}
