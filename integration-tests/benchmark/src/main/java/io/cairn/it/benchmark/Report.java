package io.cairn.it.benchmark;

import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints results as a Markdown table, a line as soon as it is known. */
final class Report {
  private static final String LINE = "| %-34s | %9s | %9s | %6s | %-14s | %10s | %10s |%n";

  private final PrintStream out;

  Report(PrintStream out, long rows, int runs) {
    this.out = out;
    out.printf(
        Locale.ROOT,
        "calls: %,d rows, median of %d, %d cores, %d GB heap, Java %s%n%n",
        rows,
        runs,
        Runtime.getRuntime().availableProcessors(),
        Runner.HEAP_GIGABYTES,
        System.getProperty("java.version"));
    out.printf(LINE, "Work", "Cairn", "Peer", "Ratio", "Target", "Cairn peak", "Peer peak");
    out.println(String.format(LINE, "", "", "", "", "", "", "").strip().replace(' ', '-'));
  }

  /** Cairn should give the peer's answer, and be {@code target} times as fast if there is one. */
  void speed(String work, Measurement cairn, @Nullable Measurement peer, @Nullable Double target) {
    compare(work, cairn, peer, target, Report::time);
  }

  /** The same as rates, for measurements of a million operations. */
  void rate(String work, Measurement cairn, @Nullable Measurement peer, @Nullable Double target) {
    compare(work, cairn, peer, target, Report::rate);
  }

  private void compare(
      String work,
      Measurement cairn,
      @Nullable Measurement peer,
      @Nullable Double target,
      Function<Measurement, String> unit) {
    if (peer == null) {
      out.printf(LINE, work, unit.apply(cairn), "", "", "", peak(cairn), "");
      return;
    }
    BenchmarkFailure.requireEqual(work, cairn.answer(), peer.answer());
    double ratio = peer.medianSeconds() / cairn.medianSeconds();
    String verdict = target == null ? "" : verdict(">=", target, ratio >= target);
    out.printf(
        LINE,
        work,
        unit.apply(cairn),
        unit.apply(peer),
        times(ratio),
        verdict,
        peak(cairn),
        peak(peer));
  }

  /** Cairn should give the peer's answer, in at most {@code limit} times its time. */
  void time(String work, Measurement cairn, Measurement peer, @Nullable Double limit) {
    BenchmarkFailure.requireEqual(work, cairn.answer(), peer.answer());
    double ratio = cairn.medianSeconds() / peer.medianSeconds();
    String verdict = limit == null ? "" : verdict("<=", limit, ratio <= limit);
    out.printf(LINE, work, time(cairn), time(peer), times(ratio), verdict, peak(cairn), peak(peer));
  }

  void alone(String work, Measurement cairn) {
    speed(work, cairn, null, null);
  }

  /** The large load should take at most {@code limit} times as long as the small one. */
  void growth(String work, Measurement large, Measurement small, double limit) {
    double ratio = large.medianSeconds() / small.medianSeconds();
    String verdict = verdict("<=", limit, ratio <= limit);
    out.printf(LINE, work, time(large), "", times(ratio), verdict, peak(large), "");
  }

  /** Cairn's files should be at most {@code limit} times as large, where there is a limit. */
  void size(String work, long cairn, long peer, @Nullable Double limit) {
    double ratio = (double) cairn / peer;
    String verdict = limit == null ? "" : verdict("<=", limit, ratio <= limit);
    out.printf(LINE, work, megabytes(cairn), megabytes(peer), times(ratio), verdict, "", "");
  }

  private static String verdict(String relation, double target, boolean met) {
    return relation + " " + target + (met ? " met" : " MISSED");
  }

  private static String time(Measurement measurement) {
    double seconds = measurement.medianSeconds();
    return String.format(Locale.ROOT, seconds < 1 ? "%.3f s" : "%.2f s", seconds);
  }

  private static String rate(Measurement million) {
    return String.format(Locale.ROOT, "%.1f k/s", 1e3 / million.medianSeconds());
  }

  private static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  private static String peak(Measurement measurement) {
    return measurement.peakBytes() == 0 ? "unknown" : megabytes(measurement.peakBytes());
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
  }
}
