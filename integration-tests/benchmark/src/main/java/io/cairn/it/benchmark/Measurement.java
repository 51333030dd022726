package io.cairn.it.benchmark;

import java.util.List;
import java.util.stream.Stream;

/**
 * What one side did with one workload.
 *
 * @param nanos the time of each run
 * @param peakBytes the most memory that its process had resident, or 0 where that is not known
 * @param answer what every run returned
 */
record Measurement(List<Long> nanos, long peakBytes, String answer) {
  double medianSeconds() {
    List<Long> sorted = nanos.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2e9;
  }

  Measurement answering(Object result) {
    return new Measurement(nanos, peakBytes, result.toString());
  }

  Measurement plus(Measurement other) {
    if (!answer.equals(other.answer)) {
      throw new BenchmarkFailure("one run gives " + answer + " and the next " + other.answer);
    }
    return new Measurement(
        Stream.concat(nanos.stream(), other.nanos.stream()).toList(),
        Math.max(peakBytes, other.peakBytes),
        answer);
  }
}
