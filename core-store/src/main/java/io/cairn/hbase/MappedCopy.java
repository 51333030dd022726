package io.cairn.hbase;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.Parallel;
import io.cairn.hbase.HFileExport.Writers;
import io.cairn.hbase.HFileExport.Written;
import io.cairn.plan.BatchReader;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.schema.BadValueException;
import io.cairn.schema.Column;
import io.cairn.schema.ColumnBatch;
import io.cairn.schema.Schema;
import io.cairn.schema.ValueText;
import io.cairn.table.Family;
import io.cairn.write.Duplicates;
import io.cairn.write.KeySample;
import io.cairn.write.KeySampler;
import io.cairn.write.PackedRow;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowBinner;
import io.cairn.write.RowEncoder;
import io.cairn.write.RowSorter;
import io.cairn.write.SortedRowWriter;
import io.cairn.write.TypedWrite;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes a source's rows in the bytes of a mapping. Encoded anew, keys may change their order, so
 * all rows are dealt into one range for each core, and each range is sorted and written.
 */
final class MappedCopy {
  private static final int MOST_SORTED_BYTES = 64 << 20;

  private final Source source;
  private final Schema mapping;
  private final Configuration conf;
  private final TypedWrite write;
  private final ScanPlan plan;
  private final long timestamp = System.currentTimeMillis();

  MappedCopy(Source source, Schema mapping, Configuration conf) {
    this.source = source;
    this.mapping = mapping;
    this.conf = conf;
    mapping.key().checkWritable();
    List<Integer> all = IntStream.range(0, mapping.size()).boxed().toList();
    write = new TypedWrite(mapping, all, null, Duplicates.ERROR, -1, false, false);
    plan = ScanPlan.of(source, ScanSpec.all(), projection(source, mapping));
  }

  /** A table's columns are matched by name. Any other source is read through the mapping itself. */
  private static Projection projection(Source source, Schema mapping) {
    Schema schema = source.schema() == null ? mapping : source.schema();
    for (Column column : mapping.columns()) {
      Column stored = schema.column(schema.indexOf(column.name()));
      if (!stored.type().equals(column.type())) {
        throw new UsageException(
            "column %s is %s in the mapping, but %s in %s"
                .formatted(
                    Names.quote(column.name()),
                    column.type(),
                    stored.type(),
                    source.description()));
      }
    }
    return Projection.of(schema).select(mapping.columns().stream().map(Column::name).toList());
  }

  /** The mapping's families. One that the source lacks takes the settings of the source's first. */
  List<Family> families() {
    return mapping.families().stream()
        .map(ByteString::toUtf8)
        .map(
            name ->
                source.families().stream()
                    .filter(family -> family.name().equals(name))
                    .findFirst()
                    .orElseGet(() -> source.families().get(0).withName(name)))
        .toList();
  }

  List<Written> write(Writers writers) throws IOException {
    int workers = Math.min(LoadTarget.MOST_FILES, Runtime.getRuntime().availableProcessors());
    List<ScanSplit> splits = plan.splits(conf, workers);
    List<ByteString> sample =
        Parallel.map(splits, this::firstKey).stream().flatMap(Optional::stream).sorted().toList();
    SplitPoints shares = SplitPoints.of(CellCopy.evenly(sample, Math.min(workers, sample.size())));
    try (Sorters sorters = new Sorters(shares.rangeCount())) {
      Parallel.map(splits, split -> deal(split, new RowBinner(shares, sorters)));
      return Parallel.map(sorters.all, sorter -> writeSorted(sorter, writers));
    }
  }

  KeySample sampleKeys() throws IOException {
    return ScanSample.of(plan, conf, this::offerKeys);
  }

  private void offerKeys(ScanSplit split, KeySampler sampler) throws IOException {
    RowEncoder encoder = new RowEncoder(write);
    try (BatchReader rows = split.openBatches(conf)) {
      while (rows.next()) {
        for (int row = 0; row < rows.batch().size(); row++) {
          sampler.offer(encode(encoder, rows.batch(), row).key());
        }
      }
    }
  }

  private Optional<ByteString> firstKey(ScanSplit split) throws IOException {
    try (BatchReader rows = split.openBatches(conf)) {
      return rows.next()
          ? Optional.of(encode(new RowEncoder(write), rows.batch(), 0).key().copy())
          : Optional.empty();
    }
  }

  private ScanSplit deal(ScanSplit split, RowBinner binner) throws IOException {
    RowEncoder encoder = new RowEncoder(write);
    try (BatchReader rows = split.openBatches(conf)) {
      while (rows.next()) {
        for (int row = 0; row < rows.batch().size(); row++) {
          binner.add(encode(encoder, rows.batch(), row));
        }
      }
    }
    binner.flush();
    return split;
  }

  private PackedRow encode(RowEncoder encoder, ColumnBatch batch, int row) {
    try {
      return encoder.encode(batch, row, timestamp, 0);
    } catch (BadValueException e) {
      List<String> key =
          mapping.key().columns().stream()
              .map(column -> ValueText.format(batch.vector(column), row))
              .toList();
      throw new CairnException(
          "row %s of %s: %s"
              .formatted(Names.quote(String.join(", ", key)), source.description(), e.getMessage()),
          e);
    }
  }

  private Written writeSorted(RowSorter sorter, Writers writers) throws IOException {
    try (RegionWriter out = writers.open(Set.of())) {
      SortedRowWriter rows = new SortedRowWriter(write.layout(), timestamp, out);
      ByteBuilder lastKey = new ByteBuilder();
      sorter.drain(
          row -> {
            // Even with equal values these are two rows, and one would be lost.
            if (row.key().contentEquals(lastKey.view())) {
              throw new CairnException(
                  "two rows of %s have the key %s under the mapping"
                      .formatted(source.description(), Names.quote(row.key().toString())));
            }
            lastKey.clear().put(row.key());
            rows.accept(row);
          });
      rows.flush();
      return new Written(rows.rows(), out.finish());
    }
  }

  /** A sorter for each range, which all threads feed. */
  private static final class Sorters implements RowBinner.Sink, Closeable {
    final List<RowSorter> all;

    Sorters(int count) {
      // A sorter's buffer takes three times its size while it grows.
      int bytes = (int) Math.min(MOST_SORTED_BYTES, Runtime.getRuntime().maxMemory() / 8 / count);
      Path spills = Path.of(System.getProperty("java.io.tmpdir"));
      all = Stream.generate(() -> new RowSorter(bytes, spills)).limit(count).toList();
    }

    @Override
    public void accept(int range, ByteView chunk) throws IOException {
      RowSorter sorter = all.get(range);
      synchronized (sorter) {
        sorter.add(chunk);
      }
    }

    @Override
    public void close() throws IOException {
      for (RowSorter sorter : all) {
        sorter.close();
      }
    }
  }
}
