package io.cairn.parquet;

import static java.util.stream.Collectors.groupingBy;

import io.cairn.cell.ByteString;
import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.fs.DurableFiles;
import io.cairn.fs.FileSystems;
import io.cairn.fs.FolderUpdate;
import io.cairn.fs.StagedDirectory;
import io.cairn.plan.ScanPlan;
import io.cairn.plan.ScanSplit;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.scan.Retention;
import io.cairn.schema.Column;
import io.cairn.table.TableDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One run of an export: finds what can be kept, has the rest written, and publishes the folder. */
final class ExportRun {
  private final Source source;
  private final Selection selection;
  private final Output output;
  private final Path folder;
  private final Configuration conf;
  private final FileSystem fs;
  private final Recipe recipe;
  private final ScanPlan plan;

  /** Whether an import would give the rows the keys that they have in the source. */
  private final boolean keepsKeys;

  ExportRun(ParquetExport export, Path folder, Configuration conf) throws IOException {
    this.source = export.source();
    this.selection = export.selection();
    this.output = export.output();
    this.conf = conf;
    this.fs = FileSystems.of(folder, conf);
    this.folder = fs.makeQualified(folder);
    Shape shape = selection.shape(source);
    this.plan = selection.plan(source, shape, KeyRanges.ALL);
    TableDescriptor table = selection.table(source, shape);
    boolean showsKey =
        shape.columns().stream().map(Column::name).toList().containsAll(shape.keyNames());
    boolean hasTtl =
        source.families().stream().anyMatch(f -> f.retention().ttlSeconds() != Retention.FOREVER);
    this.recipe =
        new Recipe(
            shape,
            output.compression(),
            output.fileBytes(),
            output.maxBadRecords(),
            table == null ? null : table.toJson(),
            output.incremental() || showsKey,
            output.incremental() || !hasTtl);
    this.keepsKeys =
        !(shape instanceof TypedShape typed && typed.mapped())
            || typed.schema().key().isPlainBytes();
  }

  ParquetExport.Summary run(Workers workers) throws IOException {
    source.checkOutput(folder, conf, output.replace() || output.incremental());
    FolderUpdate update =
        output.incremental() && !output.replace()
            ? FolderUpdate.find(fs, folder).orElse(null)
            : null;
    List<Part> kept =
        update == null
            ? List.of()
            : EarlierExport.read(update, conf)
                .stillRight(plan, recipe, selection.spec().now(), conf);
    // A reader that has listed a folder must not find other rows under one of those names.
    boolean occupied = update != null || (output.incremental() && fs.exists(folder));
    String suffix = occupied ? "-" + UUID.randomUUID().toString().substring(0, 8) : "";
    // Attempts that lose may still be writing, so they get a folder that is never published.
    try (StagedDirectory scratch =
        update == null
            ? StagedDirectory.create(fs, folder, output.replace())
            : StagedDirectory.beside(fs, folder)) {
      List<PartJob.Result> results =
          workers.run(jobs(kept, workers, scratch.path()), scratch.path(), conf);
      List<Part> parts = new ArrayList<>(kept);
      results.forEach(result -> parts.addAll(result.parts()));
      parts.sort(Comparator.comparing(part -> part.range().start()));
      long badRecords = parts.stream().mapToLong(Part::badRecords).sum();
      Path rejects = gatherRejects(results, badRecords, scratch.path());
      publish(parts, Set.copyOf(kept), suffix, update, scratch.path());
      UnmappedColumns unmapped = new UnmappedColumns();
      results.forEach(result -> unmapped.addAll(result.unmapped()));
      return new ParquetExport.Summary(
          parts.stream().mapToLong(Part::rows).sum(),
          parts.size(),
          parts.stream().mapToLong(Part::bytes).sum(),
          kept.size(),
          badRecords,
          rejects,
          unmapped.counts());
    }
  }

  private List<PartJob> jobs(List<Part> kept, Workers workers, Path scratch) throws IOException {
    List<KeyRange> keptRanges = kept.stream().map(Part::range).toList();
    KeyRanges gaps = new KeyRanges(keptRanges).complement();
    SplitPoints cuts =
        PartCutter.cut(
            selection.plan(source, recipe.shape(), gaps),
            EarlierExport.boundsOf(keptRanges),
            output,
            workers,
            conf);
    Map<Integer, List<ByteString>> regionStarts =
        source.regions().keys().stream()
            .filter(selection.spec().keys()::contains)
            .collect(groupingBy(key -> cuts.indexOf(key.view())));
    List<ScanSplit> splits = plan.splitsAt(cuts);
    return IntStream.range(0, splits.size())
        .filter(i -> gaps.overlaps(cuts.range(i)))
        .mapToObj(
            i ->
                new PartJob(
                    recipe,
                    cuts.range(i),
                    splits.get(i),
                    keepsKeys ? List.copyOf(regionStarts.getOrDefault(i, List.of())) : null,
                    selection.spec().now(),
                    scratch))
        .toList();
  }

  /** Beside the folder, where no reader takes them for Parquet. Null if this run had none. */
  private @Nullable Path gatherRejects(List<PartJob.Result> results, long badRecords, Path scratch)
      throws IOException {
    List<PartJob.Result> faulty =
        results.stream().filter(result -> !result.firstFault().isEmpty()).toList();
    if (faulty.isEmpty()) {
      return null;
    }
    if (badRecords > output.maxBadRecords()) {
      throw MisfitLog.tooMany(output.maxBadRecords(), faulty.get(0).firstFault());
    }
    String name = folder.getName() + "-rejects-" + System.currentTimeMillis() + ".txt";
    Path rejects = FileSystems.child(folder.getParent(), name);
    try (OutputStream out = DurableFiles.create(fs, rejects)) {
      for (PartJob.Result result : faulty) {
        try (InputStream in = fs.open(new Path(scratch, result.rejects()))) {
          in.transferTo(out);
        }
      }
    }
    return rejects;
  }

  private void publish(
      List<Part> parts, Set<Part> kept, String suffix, @Nullable FolderUpdate update, Path scratch)
      throws IOException {
    List<@Nullable PartName> present = new ArrayList<>();
    for (Part part : parts) {
      present.add(kept.contains(part) ? PartName.parse(part.name()).orElseThrow() : null);
    }
    List<PartName> names = PartName.assign(present);
    Map<String, Path> added = new TreeMap<>();
    Map<String, String> staying = new TreeMap<>();
    for (int i = 0; i < parts.size(); i++) {
      String oldName = parts.get(i).name();
      String newName = names.get(i).fileName(suffix);
      PartName had = present.get(i);
      if (had == null) {
        added.put(newName, new Path(scratch, oldName));
      } else {
        staying.put(had.compareTo(names.get(i)) == 0 ? oldName : newName, oldName);
      }
    }
    if (update != null) {
      update.apply(added, staying, name -> PartName.parse(name).isPresent(), scratch);
      return;
    }
    try (StagedDirectory staged = StagedDirectory.create(fs, folder, output.replace())) {
      for (Map.Entry<String, Path> file : added.entrySet()) {
        staged.moveIn(file.getValue(), file.getKey());
      }
      staged.publish();
    }
  }
}
