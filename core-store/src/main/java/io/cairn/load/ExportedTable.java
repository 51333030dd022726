package io.cairn.load;

import io.cairn.cell.ByteString;
import io.cairn.cell.CellCursor;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.fs.Parallel;
import io.cairn.input.ExportedCells;
import io.cairn.input.InputFile;
import io.cairn.parquet.ExportOrigin;
import io.cairn.parquet.Footer;
import io.cairn.parquet.Layout;
import io.cairn.schema.Schema;
import io.cairn.table.TableDescriptor;
import io.cairn.write.KeySample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The table that some Parquet files were exported from, as their footers describe it. */
public final class ExportedTable {
  private static final int SAMPLED_KEYS = 1 << 18;

  private record Exported(InputFile file, Footer footer, ExportOrigin origin) {}

  private final List<Exported> files;
  private final Layout layout;
  private final TableDescriptor descriptor;

  private ExportedTable(List<Exported> files, TableDescriptor descriptor) {
    this.files = files;
    this.layout = files.get(0).footer().layout();
    this.descriptor = descriptor;
  }

  /** Empty unless all the files are as exports of one table, with its whole key, wrote them. */
  public static Optional<ExportedTable> of(List<InputFile> files, Configuration conf)
      throws IOException {
    boolean plausible =
        files.stream().allMatch(file -> file.length() > 0 && file.partitions().isEmpty());
    Exported first = plausible ? read(files.get(0), conf).orElse(null) : null;
    String table = first == null ? null : first.footer().table();
    if (first == null || table == null) {
      return Optional.empty();
    }
    List<Exported> alike =
        Parallel.map(files, file -> read(file, conf)).stream()
            .flatMap(Optional::stream)
            .filter(file -> file.footer().layout() == first.footer().layout())
            .filter(file -> table.equals(file.footer().table()))
            .sorted(Comparator.comparing(file -> file.origin().range().start()))
            .toList();
    return alike.size() < files.size()
        ? Optional.empty()
        : Optional.of(
            new ExportedTable(alike, TableDescriptor.fromJson(table, first.file().toString())));
  }

  private static Optional<Exported> read(InputFile file, Configuration conf) throws IOException {
    return Footer.read(file.path(), conf)
        .flatMap(
            footer ->
                Optional.ofNullable(footer.origin())
                    .map(origin -> new Exported(file, footer, origin)));
  }

  /** Whether the files hold cells, which are copied, and not typed columns, which are loaded. */
  public boolean holdsCells() {
    return layout != Layout.TYPED;
  }

  /** Whether the user's words leave the table's columns and key as they were. */
  public boolean agreesWith(ColumnOptions options) {
    Schema schema = descriptor.schema();
    return options.ddl() == null
        && options.types() == null
        && options.families().isEmpty()
        && options.fields().mentioned().isEmpty()
        && (options.key() == null
            || (!holdsCells() && schema != null && SchemaChoice.isKeyOf(schema, options.key())));
  }

  TableDescriptor descriptor() {
    return descriptor;
  }

  /** Null if the source's keys had other bytes than the table's will. */
  @Nullable SplitPoints regions() {
    List<ByteString> keys = new ArrayList<>();
    for (Exported file : files) {
      List<ByteString> splits = file.origin().splits();
      if (splits == null) {
        return null;
      }
      keys.addAll(splits);
    }
    return SplitPoints.of(keys);
  }

  /** Copies the cells with their timestamps. They are sorted already, so nothing is shuffled. */
  public LoadSummary copyTo(TableDestination table, Engine engine, Configuration conf)
      throws IOException {
    for (int i = 1; i < files.size(); i++) {
      if (files.get(i - 1).origin().range().overlaps(files.get(i).origin().range())) {
        throw new CairnException(
            "%s and %s are for the same keys; import one export at a time"
                .formatted(files.get(i - 1).file(), files.get(i).file()));
      }
    }
    Schema schema = descriptor.schema();
    TableDescriptor target = table.describe(schema, descriptor.families());
    if (!Objects.equals(target.schema(), schema)) {
      throw new UsageException(
          "the table exists, and has other columns than the one whose cells were exported;"
              + " --overwrite would replace it");
    }
    ByteString anchor = schema == null ? null : target.families().get(0).bytes();
    return SourceCopy.copy(
        files.get(0).file().path(),
        files.stream()
            .<SourceCopy.Stretch>map(file -> new CellFile(file.file(), layout, anchor))
            .toList(),
        target,
        table.regions(schema, table.splits.regions() > 1 ? sample(conf) : KeySample.EMPTY),
        table,
        engine);
  }

  private KeySample sample(Configuration conf) throws IOException {
    long step = files.stream().mapToLong(file -> file.footer().rows()).sum() / SAMPLED_KEYS + 1;
    List<List<KeySample.Entry>> entries =
        Parallel.map(files, file -> ExportedCells.sampleKeys(file.file(), step, conf));
    return new KeySample(entries.stream().flatMap(List::stream).toList(), 1);
  }

  private record CellFile(InputFile file, Layout layout, @Nullable ByteString anchor)
      implements SourceCopy.Stretch {
    @Override
    public long bytes() {
      return file.length();
    }

    @Override
    public CellCursor open(Configuration conf) throws IOException {
      CellCursor cells = ExportedCells.open(file, layout, conf);
      return anchor == null ? cells : new AnchoredCells(cells, anchor);
    }
  }
}
