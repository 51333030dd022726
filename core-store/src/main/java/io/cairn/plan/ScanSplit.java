package io.cairn.plan;

import io.cairn.cell.ByteString;
import io.cairn.cell.CellCursor;
import io.cairn.cell.Digest;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SortedKeys;
import io.cairn.hfile.HFileReader;
import io.cairn.hfile.ReadCounts;
import io.cairn.index.Probe;
import io.cairn.scan.FamilyMarkers;
import io.cairn.scan.Layer;
import io.cairn.scan.MarkerScanner;
import io.cairn.scan.MergingScanner;
import io.cairn.scan.ReadRules;
import io.cairn.scan.ScanInput;
import io.cairn.schema.Condition;
import io.cairn.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Whole rows of a scan, with all that is needed to read them in any process. */
public final class ScanSplit implements Split {
  private static final long serialVersionUID = 1L;

  /** What all the splits of a plan share. The families are in the order of their names' bytes. */
  record Reading(
      List<FamilyScan> families,
      Projection projection,
      Condition filter,
      List<Probe> probes,
      boolean hasPresence,
      MobOpener mobOpener)
      implements Serializable {}

  private final Reading reading;
  private final KeyRanges keys;
  private final List<SourceFile> files;
  private final long bytes;
  private transient @Nullable List<Extent> measured;

  /** Keeps those of the files that may hold any of the keys. */
  ScanSplit(Reading reading, KeyRanges keys, List<SourceFile> files, long bytes) {
    this.reading = reading;
    this.keys = keys;
    this.files = files.stream().filter(file -> keys.overlaps(file.range())).toList();
    this.bytes = bytes;
  }

  /** The part of this split that lies in a range, and so in these extents. */
  ScanSplit narrow(KeyRange range, List<Extent> extents) {
    ScanSplit part = new ScanSplit(reading, keys.intersect(range), files, Extent.bytes(extents));
    part.measured = List.copyOf(extents);
    return part;
  }

  /** The part of this split that holds these rows. */
  public ScanSplit narrow(KeyRanges rows) {
    KeyRanges wanted = keys.intersect(rows);
    return new ScanSplit(reading, wanted, files, SplitCutter.mostBytes(wanted, files));
  }

  @Override
  public KeyRanges keys() {
    return keys;
  }

  List<FamilyScan> families() {
    return reading.families();
  }

  /**
   * @hidden
   */
  @Override
  public List<SourceFile> files() {
    return files;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  /**
   * {@inheritDoc}
   *
   * @hidden
   */
  @Override
  public List<Extent> extents() {
    return measured == null ? files.stream().map(Extent::whole).toList() : measured;
  }

  /** Opens the visible cells of the families that the plan reads, in key order. */
  public CellCursor openCells(Configuration conf) {
    return new ShownCells(scanner(conf, new ReadCounts(), () -> null), reading.hasPresence());
  }

  /**
   * The same, and a typed table's presence cells too.
   *
   * @hidden
   */
  public CellCursor openStoredCells(Configuration conf) {
    return new ShownCells(scanner(conf, new ReadCounts(), () -> null), false);
  }

  /**
   * Opens the delete markers and the NULLs, which a scan only applies.
   *
   * @hidden
   */
  public CellCursor openMarkers(Configuration conf) {
    long now = reading.families().get(0).rules().now();
    return new MarkerScanner(stores(conf, new ReadCounts(), () -> null), now);
  }

  /**
   * Adds all that decides which cells this split has, except for the time of the scan.
   *
   * @hidden
   */
  public void addTo(Digest digest, Configuration conf) throws IOException {
    digest.add(keys);
    for (FamilyScan family : reading.families()) {
      ReadRules rules = family.rules();
      digest.addText(family.name()).addText(rules.retention()).addText(rules.times());
      digest.add(rules.requestedVersions());
    }
    List<String> identities = new ArrayList<>();
    for (SourceFile file : files) {
      identities.add(file.family() + "/" + file.identity(conf) + keys.intersect(file.range()));
    }
    identities.stream().sorted().forEach(digest::addText);
  }

  /** Opens the rows of the plan's projection that pass its filter. */
  public BatchReader openBatches(Configuration conf) {
    return openBatches(conf, new ReadCounts());
  }

  /**
   * The same, adding to some counts as it reads.
   *
   * @hidden
   */
  public BatchReader openBatches(Configuration conf, ReadCounts counts) {
    return openBatches(conf, counts, Misfits.FAIL);
  }

  /**
   * The same, telling of what does not fit the schema. A plan with a filter always fails at it.
   *
   * @hidden
   */
  public BatchReader openBatches(Configuration conf, ReadCounts counts, Misfits misfits) {
    IndexSearch search = new IndexSearch(keys, files, List.of(), conf, counts);
    return batches(scanner(conf, counts, () -> search.run(reading.probes())), misfits);
  }

  /**
   * The same for only the rows with some keys, which must not change while they are read.
   *
   * @hidden
   */
  public BatchReader openBatches(SortedKeys rows, Configuration conf, ReadCounts counts) {
    List<SourceFile> holding =
        files.stream()
            .filter(file -> rows.startOf(file.range()) < rows.endOf(file.range()))
            .toList();
    return batches(
        new ScanSplit(reading, keys, holding, bytes).scanner(conf, counts, () -> rows),
        Misfits.FAIL);
  }

  private BatchReader batches(MergingScanner scanner, Misfits misfits) {
    Projection projection = reading.projection();
    Schema schema = projection.schema();
    if (schema == null) {
      return new CellBatchReader(scanner, projection, reading.hasPresence());
    }
    List<ByteString> families = reading.families().stream().map(FamilyScan::bytes).toList();
    return reading.filter() == Condition.Constant.TRUE
        ? new RowBatchReader(scanner, schema, projection, families, reading.hasPresence(), misfits)
        : new FilteredBatchReader(
            scanner, schema, projection, families, reading.hasPresence(), reading.filter());
  }

  /** This split in pieces of about {@code targetBytes}, in key order. */
  public List<ScanSplit> cut(Configuration conf, long targetBytes) throws IOException {
    return new SplitCutter(conf, targetBytes).cut(List.of(this));
  }

  private MergingScanner scanner(Configuration conf, ReadCounts counts, Candidates.Search search) {
    return new MergingScanner(stores(conf, counts, search), reading.mobOpener().open(conf));
  }

  private List<MergingScanner.Store> stores(
      Configuration conf, ReadCounts counts, Candidates.Search search) {
    Candidates candidates = new Candidates(search);
    List<MergingScanner.Store> stores = new ArrayList<>();
    for (FamilyScan family : reading.families()) {
      List<SourceFile> own =
          files.stream().filter(file -> file.family().equals(family.name())).toList();
      Leftovers leftovers = new Leftovers(own, conf);
      List<FileInput> inputs =
          own.stream()
              .map(
                  file ->
                      new FileInput(
                          file, keys, candidates, family.rules(), leftovers, conf, counts))
              .toList();
      FamilyMarkers markers =
          new SkippedMarkers(own, family.rules(), family.scanStart(), leftovers, conf);
      stores.add(new MergingScanner.Store(family.rules(), inputs, markers));
    }
    return stores;
  }

  @Override
  public String toString() {
    return "%s in %s files, %s bytes"
        .formatted(keys.isEmpty() ? keys : keys.span(), files.size(), bytes);
  }

  private record FileInput(
      SourceFile file,
      KeyRanges keys,
      Candidates candidates,
      ReadRules rules,
      Leftovers leftovers,
      Configuration conf,
      ReadCounts counts)
      implements ScanInput {
    @Override
    public KeyRange range() {
      return file.range();
    }

    @Override
    public Opened open() throws IOException {
      HFileReader reader = file.open(conf);
      try {
        Layer layer = file.layer(reader, rules);
        boolean matters = !leftovers.include(file, reader) && file.mayAffect(reader, rules);
        KeyRanges rows = matters ? keys.intersect(range()) : KeyRanges.NONE;
        return new Opened(reader.name(), candidates.open(reader, rows, counts), layer);
      } catch (IOException | RuntimeException e) {
        reader.close();
        throw e;
      }
    }
  }
}
