package io.cairn.spark.join;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of a lookup join's probe: what some of its tasks have put into some neighbouring bins.
 *
 * @param rows about how many it has
 */
record LookupShare(int firstBin, int endBin, int firstMap, int endMap, double rows)
    implements Serializable {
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
   * Gives each core about two shares of one cost. An empty bin is in none, and a hot one in several
   * if it may be divided.
   */
  static List<LookupShare> plan(List<Load> loads, int maps, boolean divides, int cores) {
    double target =
        Math.max(LEAST_COST, loads.stream().mapToDouble(Load::cost).sum() / (2.0 * cores));
    List<LookupShare> shares = new ArrayList<>();
    for (int first = 0, end = 1; first < loads.size(); first = end++) {
      Load load = loads.get(first);
      if (load.rows() == 0) {
        continue;
      }
      long pieces =
          divides ? Math.max(1, Math.min(maps, Math.round(load.divisibleCost() / target))) : 1;
      double cost = load.cost();
      double rows = load.rows();
      while (pieces == 1 && end < loads.size() && cost + loads.get(end).cost() / 2 < target) {
        cost += loads.get(end).cost();
        rows += loads.get(end++).rows();
      }
      for (long piece = 0; piece < pieces; piece++) {
        int firstMap = (int) (piece * maps / pieces);
        int endMap = (int) ((piece + 1) * maps / pieces);
        shares.add(new LookupShare(first, end, firstMap, endMap, rows / (double) pieces));
      }
    }
    return shares;
  }
}
