package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.input.InputFile;
import io.cairn.input.Piece;
import io.cairn.input.Window;
import io.cairn.load.Destination.Delivery;
import io.cairn.load.Destination.Receipt;
import io.cairn.load.Destination.Staged;
import io.cairn.schema.KeyText;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.write.Binning;
import io.cairn.write.DuplicateKeyException;
import io.cairn.write.KeySample;
import io.cairn.write.RowPacker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Drives one load: samples the input, has an engine run the work, and publishes the files.
 *
 * <p>A plan rests on two guesses, which the readers check: where records begin in a file that is
 * read in pieces, and which types the columns have. If one was wrong the work runs again, so the
 * result never depends on a sample or on the size of a piece.
 */
public final class Loader {
  /** If set, the size of the pieces of a file, in place of one that suits the engine. */
  private static final String PIECE_BYTES = "mapreduce.input.fileinputformat.split.maxsize";

  private static final long LEAST_PIECE_BYTES = 4 << 20;
  private static final int LEAST_WINDOWS = 512;
  private static final int MOST_WINDOWS = 32_768;
  private static final int WINDOWS_IN_REGION = 24;
  private static final long BYTES_FOR_WINDOW = 16 << 20;

  /**
   * What the user says about the run.
   *
   * @param timestamp for every cell that brings none; without it Cairn chooses one
   * @param publishes false to do all the work, but keep nothing
   */
  public record Settings(long maxBadRecords, OptionalLong timestamp, boolean publishes) {
    public Settings {
      if (maxBadRecords < 0) {
        throw new UsageException("--max-bad-records cannot be negative");
      }
      if (!RowPacker.isTimestamp(timestamp.orElse(0))) {
        throw new UsageException("a cell cannot have the timestamp " + timestamp.getAsLong());
      }
    }
  }

  private final LoadInput input;
  private final Destination destination;
  private final Configuration conf;
  private final long inputBytes;
  private final List<Window> windows;
  private final Survey survey;
  private Conversion conversion;
  private LoadPlan plan;

  /** Samples the input and plans the load, writing nothing. */
  public Loader(LoadInput input, Destination destination, Configuration conf) throws IOException {
    this.input = input;
    this.destination = destination;
    this.conf = conf;
    this.inputBytes = input.files().stream().mapToLong(InputFile::length).sum();
    long wanted =
        Math.max(
            (long) WINDOWS_IN_REGION * destination.splits.regions(), inputBytes / BYTES_FOR_WINDOW);
    int count = (int) Math.max(LEAST_WINDOWS, Math.min(MOST_WINDOWS, wanted));
    this.windows = input.format().sample(input.files(), count, conf);
    this.survey = input.survey(windows);
    this.conversion = input.conversion(survey);
    this.plan = plan(conversion, windows, destination);
  }

  private static LoadPlan plan(Conversion conversion, List<Window> windows, Destination destination)
      throws IOException {
    Schema schema = conversion.schema();
    KeySample sample = Sampling.keys(windows, conversion);
    return new LoadPlan(
        schema,
        destination.describe(schema, familiesOf(conversion)),
        destination.regions(schema, sample),
        sample);
  }

  private static List<Family> familiesOf(Conversion conversion) {
    Schema schema = conversion.schema();
    List<ByteString> names =
        schema == null || schema.families().isEmpty()
            ? conversion.layout().families()
            : schema.families();
    return names.stream().map(name -> Family.named(name.toUtf8())).toList();
  }

  public LoadPlan plan() {
    return plan;
  }

  /** Loads the input. {@code onReject} hears the place and the reason of each skipped record. */
  public LoadSummary run(Engine engine, Settings settings, Consumer<String> onReject)
      throws IOException {
    Scratch job = destination.begin();
    double growth = Math.max(0.1, plan.sample().bytes() / Math.max(1, inputBytes));
    long pieceBytes = Math.max(1, conf.getLong(PIECE_BYTES, pieceBytes(engine, growth)));
    List<Piece> pieces = Pieces.cut(input.format(), input.files(), pieceBytes, conf);
    Miscuts miscuts = new Miscuts();
    for (int round = 1; ; round++) {
      Scratch scratch = new Scratch(job.fs(), job.path("run-" + round));
      LoadWork work =
          new LoadWork(
              input.format(),
              conversion,
              Pieces.share(input.format(), pieces, pieceBytes, growth, conf),
              Binning.plan(plan.regions(), plan.sample(), engine.slots(plan.sample().bytes())),
              plan.descriptor().families(),
              settings.timestamp().orElseGet(destination::stamp),
              settings.maxBadRecords());
      engine.run(work, scratch);
      Path rejects = scratch.path("rejected");
      ReadOutcome read = ReadOutcome.judge(work, scratch, rejects, onReject);
      if (read.isFinal() && !survey.narrowTo(read.seen())) {
        return finish(work, scratch, read, rejects, settings);
      }
      if (read.miscutPiece() >= 0) {
        pieces = miscuts.mend(work.pieces.list(), read.miscutPiece());
      }
      survey.addAll(read.surprises());
      Conversion next = input.conversion(survey);
      if (read.miscutPiece() < 0 && next.equals(conversion)) {
        throw new IllegalStateException("a surprise has left the plan as it was");
      }
      conversion = next;
      plan = plan(conversion, windows, destination);
    }
  }

  /** As large as the engine likes, but so that every slot gets the same number of pieces. */
  private long pieceBytes(Engine engine, double growth) {
    int slots = engine.slots(inputBytes * growth);
    double rounds = Math.ceil(inputBytes * growth / engine.shareBytes() / slots);
    double even = Math.ceil(inputBytes / Math.max(1, rounds) / slots);
    return (long) Math.max(LEAST_PIECE_BYTES / growth, even);
  }

  private LoadSummary finish(
      LoadWork work, Scratch scratch, ReadOutcome read, Path rejects, Settings settings)
      throws IOException {
    List<Staged> files = new ArrayList<>();
    long loaded = 0;
    long duplicates = 0;
    for (int writer = 0; writer < work.writerCount() && !work.shares().isEmpty(); writer++) {
      WriteReport report = WriteReport.read(writer, scratch);
      if (report.conflict() != null) {
        throw duplicateKey(report.conflict(), read);
      }
      files.addAll(report.staged(scratch, conversion::replacedIn));
      loaded += report.rows();
      duplicates += report.duplicates();
    }
    if (read.records() != loaded + duplicates + read.rejected()) {
      throw new CairnException(
          "%s records were read but %s are accounted for; did the input change during the load?"
              .formatted(read.records(), loaded + duplicates + read.rejected()));
    }
    boolean stamped = settings.timestamp().isEmpty() && !conversion.layout().ownTimestamps();
    Delivery delivery =
        new Delivery(
            plan.descriptor(),
            plan.regions(),
            files,
            stamped ? OptionalLong.of(work.timestamp) : OptionalLong.empty(),
            read.rejected() > 0 ? rejects : null);
    Receipt receipt = settings.publishes() ? destination.publish(delivery) : new Receipt(0, null);
    return new LoadSummary(
        read.records(),
        loaded,
        duplicates,
        read.rejected(),
        plan.regions(),
        files.stream().map(Staged::file).toList(),
        receipt.version(),
        receipt.rejects());
  }

  private CairnException duplicateKey(DuplicateKeyException conflict, ReadOutcome read) {
    String key = KeyText.format(conversion.schema(), conflict.key());
    return new CairnException(
        ("duplicate key '%s': %s and %s differ. Add a column to the key, or pick a winner with"
                + " --duplicates first, last or latest:COLUMN")
            .formatted(
                key, read.place(conflict.firstOrigin()), read.place(conflict.secondOrigin())));
  }
}
