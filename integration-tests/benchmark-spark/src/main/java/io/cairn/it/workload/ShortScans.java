package io.cairn.it.workload;

/** Times scans of a columnar table, which are so short that they take more runs to settle. */
final class ShortScans {
  private static final int WARM_UP_RUNS = 12;
  private static final int TIMES_THE_RUNS = 3;

  private ShortScans() {}

  static void measure(String workload, Query query, String table, int runs) throws Exception {
    int times = query == Query.NARROW ? TIMES_THE_RUNS : 1;
    new Timing(query == Query.NARROW ? WARM_UP_RUNS : Side.WARM_UP_RUNS, times * runs)
        .measure(workload, run -> () -> query.answer(Side.spark().table(table)));
  }
}
