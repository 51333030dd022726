package io.cairn.mr;

import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.error.Names;
import io.cairn.fs.FileSystems;
import io.cairn.load.Destination;
import io.cairn.load.LoadPlan;
import io.cairn.load.LoadSummary;
import io.cairn.mapreduce.MapReduceWorkers;
import io.cairn.schema.Ddl;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import io.cairn.upkeep.Compacted;
import io.cairn.write.KeySample;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Tells the user what a load would do, or what it did. */
final class LoadReport {
  private static final int KEYS_SHOWN = 5;

  private final PrintWriter out;

  LoadReport(PrintWriter out) {
    this.out = out;
  }

  void schema(@Nullable Schema schema) {
    if (schema != null) {
      line("schema: " + Ddl.format(schema.columns()));
      line("key: " + schema.keyText());
    }
  }

  /** For a dry run. */
  void plan(LoadPlan plan) {
    schema(plan.schema());
    KeySample sample = plan.sample();
    List<KeySample.Entry> entries = sample.entries();
    line("");
    line("sample row keys:");
    int shown = Math.min(KEYS_SHOWN, entries.size());
    for (int i = 0; i < shown; i++) {
      ByteString key = entries.get(i * entries.size() / shown).key();
      String values = KeyText.format(plan.schema(), key);
      line("  " + key + (values.equals(key.toString()) ? "" : "   (" + values + ")"));
    }
    line("");
    SplitPoints regions = plan.regions();
    double[] rows = sample.rowsPerRange(regions);
    double largest = Arrays.stream(rows).max().orElseThrow();
    line(
        String.format(
            Locale.ROOT,
            "%s for about %s; the largest would be %.2fx the mean:",
            Words.count(rows.length, "region"),
            Words.count(Math.round(sample.rows()), "row"),
            largest == 0 ? 1 : largest * rows.length / sample.rows()));
    for (int region = 0; region < rows.length; region++) {
      line(
          String.format(
              Locale.ROOT,
              "%6d  %13s  %-30s  %s",
              region,
              Words.number(Math.round(rows[region])),
              Words.bar(rows[region], largest),
              region == 0
                  ? "(first)"
                  : KeyText.format(plan.schema(), regions.range(region).start())));
    }
    line("");
    line("this was a dry run: nothing was written");
  }

  void summary(LoadSummary summary, Path destination, Duration time) {
    String where = FileSystems.display(destination);
    line(
        String.format(
            Locale.ROOT,
            "loaded %s into %s in %.1f s",
            Words.count(summary.loaded(), "row"),
            summary.version() > 0
                ? "table " + where + " (version " + summary.version() + ")"
                : where,
            time.toMillis() / 1000.0));
    counts(summary);
    line(
        "  wrote %s, %s, in %s"
            .formatted(
                Words.count(summary.files().size(), "file"),
                Words.size(summary.bytes()),
                Words.count(summary.regions().rangeCount(), "region")));
    Path rejects = summary.rejects();
    if (rejects != null) {
      line("  reasons: " + FileSystems.display(FileSystems.child(rejects, LoadSummary.REASONS)));
      line("  the rejected records are beside that file: repair them, and import their folder");
    }
  }

  /** Runs the upkeep that a load has made due, once the user has been told that it is done. */
  void keepUp(Destination destination, Configuration conf, PrintWriter err) {
    out.flush();
    Compacted done;
    try (Progress progress = new Progress("compacting", err)) {
      done =
          destination.keepUp(
              MapReduceWorkers.orThreads(conf, "cairn compact", progress),
              problem -> {
                progress.close();
                err.println("cairn: " + Names.printableLines(problem));
              });
    }
    if (done.compactions() > 0) {
      line(Words.of(done));
    }
  }

  void counts(LoadSummary summary) {
    line(
        "  read %s = %s loaded + %s duplicates + %s rejected"
            .formatted(
                Words.number(summary.read()),
                Words.number(summary.loaded()),
                Words.number(summary.duplicates()),
                Words.number(summary.rejected())));
  }

  void line(String text) {
    out.println(Names.printable(text));
  }
}
