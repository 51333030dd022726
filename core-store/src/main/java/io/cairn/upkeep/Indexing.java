package io.cairn.upkeep;

import io.cairn.error.Names;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.index.Index;
import io.cairn.index.Sidecar;
import io.cairn.plan.Source;
import io.cairn.plan.Workers;
import io.cairn.schema.Column;
import io.cairn.table.Commit;
import io.cairn.table.DataFile;
import io.cairn.table.Indexes;
import io.cairn.table.Slice;
import io.cairn.table.Staging;
import io.cairn.table.TableDescriptor;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Adds and drops secondary indexes, and builds them for the files that a table has already. Readers
 * and writers go on meanwhile, and a build that is stopped keeps what it has committed.
 *
 * <pre>{@code
 * Indexing.of(Cairn.table("/data/calls", conf), conf).add(List.of("callee"));
 * }</pre>
 *
 * @param workers make the sidecars
 */
public record Indexing(TableLog log, Configuration conf, Workers workers) {
  private static final int FILES_FOR_SLOT = 32;

  /** Works on all the cores of this process. */
  public static Indexing of(TableLog log, Configuration conf) {
    return new Indexing(log, conf, Workers.THREADS);
  }

  /** Gives these columns an index, and builds all the table's indexes for files that lack them. */
  public List<IndexStatus> add(List<String> columns) throws IOException {
    TableVersion version = log.latest();
    List<Column> indexed = new ArrayList<>(Indexes.columnsOf(version.descriptor()));
    columns.forEach(name -> indexed.add(Indexes.find(version.descriptor(), name)));
    return statusOf(build(declare(version, indexed, "add index")));
  }

  /** Ends these columns' indexes. Vacuum deletes their files. */
  public List<IndexStatus> drop(List<String> columns) throws IOException {
    TableVersion version = log.latest();
    List<Column> indexed = Indexes.columnsOf(version.descriptor());
    List<Column> kept = new ArrayList<>(indexed);
    for (String name : columns) {
      Column column = Indexes.find(version.descriptor(), name);
      if (!indexed.contains(column)) {
        throw new UsageException("column " + Names.quote(column.name()) + " has no index");
      }
      kept.remove(column);
    }
    return statusOf(declare(version, kept, "drop index"));
  }

  private TableVersion declare(TableVersion version, List<Column> indexed, String operation)
      throws IOException {
    TableDescriptor table = Indexes.set(version.descriptor(), indexed);
    return table.equals(version.descriptor())
        ? version
        : log.commit(Commit.alter(version, table).named(operation));
  }

  private TableVersion build(TableVersion declared) throws IOException {
    TableVersion version = declared;
    // Files that come later are left alone, so that no writer can keep a build from ending.
    Set<String> waiting = new HashSet<>();
    declared.slices().forEach(slice -> waiting.add(slice.file().name()));
    while (true) {
      List<Slice> due = due(version, waiting);
      if (due.isEmpty()) {
        return version;
      }
      version = build(version, due);
    }
  }

  /** A slice of each of the next files to index, which then wait no longer. */
  private List<Slice> due(TableVersion version, Set<String> waiting) {

    long most = (long) FILES_FOR_SLOT * workers.slots((double) version.slices().bytes());
    List<Slice> due = new ArrayList<>();
    for (Slice slice : version.slices()) {
      if (due.size() < most
          && !missing(version, slice.file()).isEmpty()
          && waiting.remove(slice.file().name())) {
        due.add(slice);
      }
    }
    return due;
  }

  private static List<Index> missing(TableVersion version, DataFile file) {
    return version.descriptor().family(file.family()).indexes().stream()
        .filter(index -> file.sidecar(index).isEmpty())
        .toList();
  }

  private TableVersion build(TableVersion read, List<Slice> slices) throws IOException {
    Staging staging = new Staging(log, read);
    Path folder = staging.folder();
    Source table = Source.of(log.layout(), read);
    List<SidecarJob> jobs =
        slices.stream()
            .map(slice -> SidecarJob.of(table, slice, missing(read, slice.file()), folder))
            .toList();
    try (staging) {
      staging.begin();
      List<SidecarJob.Made> results = workers.run(jobs, staging.scratch(), conf);
      Map<DataFile, List<Sidecar>> made = new HashMap<>();
      for (SidecarJob.Made result : results) {
        made.put(result.file(), result.sidecars());
        for (Sidecar sidecar : result.sidecars()) {
          staging.move(
              FileSystems.child(folder, sidecar.name()),
              log.layout().dataFile(result.file().family(), sidecar.name()));
        }
      }
      return staging.commit(Commit.index(read, made));
    }
  }

  /** One for each index, in the order of the columns. */
  public static List<IndexStatus> statusOf(TableVersion version) {
    List<IndexStatus> all = new ArrayList<>();
    for (Column column : Indexes.columnsOf(version.descriptor())) {
      String family = column.address().family().toUtf8();
      List<DataFile> files =
          version.slices().stream()
              .map(Slice::file)
              .filter(f -> f.family().equals(family))
              .distinct()
              .toList();
      Index index = Index.of(column);
      List<Sidecar> built = files.stream().flatMap(file -> file.sidecar(index).stream()).toList();
      all.add(
          new IndexStatus(
              column.name(),
              built.size(),
              files.size(),
              built.stream().mapToLong(Sidecar::entries).sum(),
              built.stream().mapToLong(Sidecar::length).sum()));
    }
    return all;
  }
}
