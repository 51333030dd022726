package io.cairn.spark;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.plan.Locality;
import io.cairn.plan.ScanSplit;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.Partition;

/**
 * A part of a lookup join: what some tasks of the probe have put into some neighbouring bins.
 *
 * @param split the table's rows in those bins
 */
record LookupTask(
    int index,
    int firstBin,
    int endBin,
    int firstMap,
    int endMap,
    ScanSplit split,
    List<String> hosts)
    implements Partition {
  // Costs are in the stored bytes that a scan would get through in the time.
  private static final double ROW_COST = 256;
  private static final double GET_COST = 8 << 10;
  private static final double LEAST_COST = 4 << 20;

  /** The rows that the probe has in a bin, and the stored bytes of the table's. */
  record Load(double rows, long tableBytes) {
    double cost() {
      return rows * ROW_COST + Math.min(rows * GET_COST, (double) tableBytes);
    }

    /** What can be shared out by the probe's rows: tasks that merge would each read all. */
    double divisibleCost() {
      return rows * GET_COST < (double) tableBytes ? cost() : rows * ROW_COST;
    }
  }

  /**
   * Gives each core about two tasks of one cost. An empty bin gets none, and a hot one several if
   * it may be divided.
   */
  static List<LookupTask> plan(
      List<Load> loads, SplitPoints bins, ScanSplit table, int maps, boolean divides, int cores) {
    double target =
        Math.max(LEAST_COST, loads.stream().mapToDouble(Load::cost).sum() / (2.0 * cores));
    List<LookupTask> tasks = new ArrayList<>();
    for (int first = 0, end = 1; first < loads.size(); first = end++) {
      Load load = loads.get(first);
      if (load.rows() == 0) {
        continue;
      }
      long pieces =
          divides ? Math.max(1, Math.min(maps, Math.round(load.divisibleCost() / target))) : 1;
      double cost = load.cost();
      while (pieces == 1 && end < loads.size() && cost + loads.get(end).cost() / 2 < target) {
        cost += loads.get(end++).cost();
      }
      KeyRange rows = new KeyRange(bins.range(first).start(), bins.range(end - 1).stop());
      ScanSplit split = table.narrow(KeyRanges.of(rows));
      for (long piece = 0; piece < pieces; piece++) {
        int firstMap = (int) (piece * maps / pieces);
        int endMap = (int) ((piece + 1) * maps / pieces);
        tasks.add(new LookupTask(tasks.size(), first, end, firstMap, endMap, split, List.of()));
      }
    }
    return tasks;
  }

  /** Prefers the hosts of those of the table's splits that lie in its bins. */
  LookupTask near(Locality files, List<List<ScanSplit>> splitsOfBins) {
    List<String> best =
        files.hostsOf(
            splitsOfBins.subList(firstBin, endBin).stream().flatMap(List::stream).toList());
    return new LookupTask(index, firstBin, endBin, firstMap, endMap, split, best);
  }
}
