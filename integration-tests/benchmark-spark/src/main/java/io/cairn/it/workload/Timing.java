package io.cairn.it.workload;

import java.util.concurrent.Callable;

/** Repeats a workload. Each timed run prints {@code workload TAB nanoseconds TAB answer}. */
record Timing(int warmUps, int runs) {
  static final Timing ONCE = new Timing(0, 1);

  /** Does what is not to be timed, and returns what is. Warm-up runs have negative numbers. */
  interface Run {
    Callable<String> prepare(int number) throws Exception;
  }

  void measure(String workload, Run run) throws Exception {
    for (int number = -warmUps; number < runs; number++) {
      Callable<String> work = run.prepare(number);
      long start = System.nanoTime();
      String answer = work.call();
      long nanos = System.nanoTime() - start;
      if (number >= 0) {
        System.out.println(workload + "\t" + nanos + "\t" + answer);
      }
    }
  }
}
