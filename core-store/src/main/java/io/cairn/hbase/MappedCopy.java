package io.cairn.hbase;

import static java.util.Objects.requireNonNullElse;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.SplitPoints;
import io.cairn.error.CairnException;
import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.Parallel;
import io.cairn.plan.Projection;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSpec;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.schema.Column;
import io.cairn.schema.Schema;
import io.cairn.table.Family;
import io.cairn.write.Duplicates;
import io.cairn.write.KeySample;
import io.cairn.write.Nulls;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowBinner;
import io.cairn.write.RowSorter;
import io.cairn.write.SortedRowWriter;
import io.cairn.write.TypedWrite;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/**
 * Writes a source's rows in the bytes of a mapping. Encoded anew, keys may change their order, so
 * one round of jobs deals the rows into key ranges, and a second sorts and writes each range.
 */
final class MappedCopy {
  private static final int MOST_SORTED_BYTES = 64 << 20;
  private static final int PROGRESS_MASK = 0xFFF;

  private final Source source;
  private final Schema mapping;
  private final MappedRows rows;
  private final ScanPlan plan;

  MappedCopy(Source source, Schema mapping, boolean deleteMarkers) {
    this.source = source;
    this.mapping = mapping;
    mapping.key().checkWritable();
    List<Integer> all = IntStream.range(0, mapping.size()).boxed().toList();
    TypedWrite write =
        new TypedWrite(
            mapping,
            all,
            null,
            Duplicates.ERROR,
            -1,
            false,
            deleteMarkers ? Nulls.MARK : Nulls.KEEP);
    plan = ScanPlan.of(source, ScanSpec.all(), projection(source, mapping));
    DeletedRows deleted =
        deleteMarkers ? new DeletedRows(requireNonNullElse(source.schema(), mapping), write) : null;
    rows = new MappedRows(write, deleted, System.currentTimeMillis(), source.description());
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

  List<LoadFiles.Written> write(LoadFiles files, Site site) throws IOException {
    List<ScanSplit> splits = site.splits(plan);
    List<ByteString> sample =
        Parallel.map(splits, split -> rows.firstKey(split, site.conf())).stream()
            .flatMap(Optional::stream)
            .sorted()
            .toList();
    List<ByteString> even = LoadFiles.evenly(sample, Math.min(site.slots(plan), sample.size()));
    SplitPoints ranges = SplitPoints.of(files.cutsAmong(even, 1));
    List<ChunkFile> dealt =
        site.run(splits.stream().map(split -> new Deal(split, rows, ranges, files)).toList());
    return site.run(
        IntStream.range(0, ranges.rangeCount())
            .mapToObj(
                range ->
                    dealt.stream()
                        .filter(file -> file.lastOfRange().containsKey(range))
                        .map(file -> file.only(range))
                        .toList())
            .map(chunks -> new Sort(chunks, rows, files))
            .toList());
  }

  KeySample sampleKeys(Site site) throws IOException {
    MappedRows packed = rows;
    return ScanSample.of(
        plan,
        (split, sampler, attempt) -> packed.read(split, row -> sampler.offer(row.key()), attempt),
        site);
  }

  private record Deal(ScanSplit split, MappedRows rows, SplitPoints ranges, LoadFiles files)
      implements Workers.Job<ChunkFile> {
    @Override
    public List<ScanSplit> splits() {
      return List.of(split);
    }

    @Override
    public ChunkFile run(Workers.Attempt attempt) throws IOException {
      try (ChunkFile.Writer out = new ChunkFile.Writer(files.newPlace(), attempt.conf())) {
        RowBinner binner = new RowBinner(ranges, out);
        rows.read(split, binner::add, attempt);
        binner.flush();
        return out.file();
      }
    }
  }

  private record Sort(List<ChunkFile> chunks, MappedRows rows, LoadFiles files)
      implements Workers.Job<LoadFiles.Written> {
    @Override
    public List<ScanSplit> splits() {
      return List.of();
    }

    @Override
    public LoadFiles.Written run(Workers.Attempt attempt) throws IOException {
      Path folder = files.newPlace();
      // A sorter's buffer takes three times its size while it grows.
      int bytes = (int) Math.min(MOST_SORTED_BYTES, attempt.heapBytes() / 8);
      try (RowSorter sorter = new RowSorter(bytes, attempt.spillDirectory());
          RegionWriter out = files.open(folder, Set.of(), attempt.conf())) {
        for (ChunkFile file : chunks) {
          file.read(sorter, attempt);
        }
        SortedRowWriter writer = new SortedRowWriter(rows.write().layout(), rows.timestamp(), out);
        ByteBuilder lastKey = new ByteBuilder();
        LongAdder live = new LongAdder();
        sorter.drain(
            row -> {
              // Even with equal values these are two rows, and one would be lost.
              if (row.key().contentEquals(lastKey.view())) {
                throw new CairnException(
                    "two rows of %s have the key %s under the mapping"
                        .formatted(rows.description(), Names.quote(row.key().toString())));
              }
              if ((writer.rows() & PROGRESS_MASK) == 0) {
                attempt.proceed();
              }
              // A deletion comes before the other rows of its key, and yields to them.
              if (!row.isDeletion()) {
                lastKey.clear().put(row.key());
                live.increment();
              }
              writer.accept(row);
            });
        writer.flush();
        return new LoadFiles.Written(live.sum(), folder, out.finish());
      }
    }
  }
}
