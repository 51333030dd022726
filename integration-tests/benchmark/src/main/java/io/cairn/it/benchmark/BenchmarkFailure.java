package io.cairn.it.benchmark;

/** A side failed or two sides disagree, so that no time would mean anything. */
final class BenchmarkFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BenchmarkFailure(String message) {
    super(message);
  }

  static void requireEqual(String what, String cairn, String expected) {
    if (!cairn.equals(expected)) {
      throw new BenchmarkFailure(what + ": Cairn gives " + cairn + " instead of " + expected);
    }
  }
}
