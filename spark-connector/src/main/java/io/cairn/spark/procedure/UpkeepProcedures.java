package io.cairn.spark.procedure;

import static java.util.Objects.requireNonNullElse;

import io.cairn.cell.KeyRange;
import io.cairn.cell.KeyRanges;
import io.cairn.error.UsageException;
import io.cairn.schema.KeyText;
import io.cairn.spark.engine.FixedRows;
import io.cairn.spark.engine.SparkWorkers;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.spark.options.WriteOptions;
import io.cairn.spark.procedure.TableProcedure.Call;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Compacted;
import io.cairn.upkeep.Occasion;
import io.cairn.upkeep.Upkeep;
import io.cairn.upkeep.Vacuum;
import io.cairn.upkeep.Vacuumed;
import io.cairn.upkeep.Versions;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** The commands of upkeep as procedures. */
final class UpkeepProcedures {
  private static final String REGIONS = "version BIGINT, regions INT";

  static final List<TableProcedure> ALL =
      List.of(
          new TableProcedure(
              "compact",
              "Merges a table's files, with a Spark task for each region",
              "major BOOLEAN, start STRING, stop STRING, options MAP<STRING,STRING>",
              "version BIGINT, compactions BIGINT, files_read BIGINT, bytes_read BIGINT,"
                  + " files_written BIGINT, bytes_written BIGINT",
              UpkeepProcedures::compact),
          new TableProcedure(
              "split",
              "Splits regions at some keys, or else each in its middle",
              "splits STRING, start STRING, stop STRING",
              REGIONS,
              UpkeepProcedures::split),
          new TableProcedure(
              "merge",
              "Makes one region of all those from start to stop",
              "start STRING, stop STRING",
              REGIONS,
              UpkeepProcedures::merge),
          new TableProcedure(
              "vacuum",
              "Ends old versions, and deletes the files that nothing needs",
              "retention STRING, dry_run BOOLEAN, abandon_after STRING",
              "oldest_version BIGINT, ended_versions BIGINT, files INT, bytes BIGINT",
              UpkeepProcedures::vacuum),
          new TableProcedure(
              "tag",
              "Names a version, or else the newest",
              "name STRING, version BIGINT",
              "version BIGINT",
              call ->
                  row(new Versions(call.log()).tag(call.required("name"), call.text("version")))),
          new TableProcedure(
              "delete_tag",
              "Removes a tag",
              "name STRING",
              "version BIGINT",
              call -> row(new Versions(call.log()).untag(call.required("name")))),
          new TableProcedure(
              "restore",
              "Brings back an earlier version, as a new one",
              "version BIGINT, tag STRING",
              "version BIGINT",
              UpkeepProcedures::restore));

  private UpkeepProcedures() {}

  private static List<InternalRow> compact(Call call) throws IOException {
    WriteOptions options = WriteOptions.of(call.options());
    options.allowOnly(option -> option.scope == Scope.UPKEEP, "does not apply to a compaction");
    Compacted done =
        Upkeep.of(call.log(), call.conf())
            .on(new SparkWorkers())
            .with(options.upkeep())
            .runDue(
                KeyRanges.of(range(call)), call.flag("major") ? Occasion.MAJOR : Occasion.MINOR);
    return row(
        done.version(),
        done.compactions(),
        done.filesRead(),
        done.bytesRead(),
        done.filesWritten(),
        done.bytesWritten());
  }

  private static List<InternalRow> split(Call call) throws IOException {
    SplitChoice keys = SplitChoice.parse(call.text("splits"), null, null, null, call.conf());
    return regions(Upkeep.of(call.log(), call.conf()).split(keys, range(call)));
  }

  private static List<InternalRow> merge(Call call) throws IOException {
    if (call.text("start") == null && call.text("stop") == null) {
      throw new UsageException("name the regions to merge with start and stop; start => '' is all");
    }
    return regions(Upkeep.of(call.log(), call.conf()).merge(range(call)));
  }

  private static List<InternalRow> vacuum(Call call) throws IOException {
    Vacuum vacuum = Vacuum.parse(call.log(), call.text("retention"), call.text("abandon_after"));
    Vacuumed done = call.flag("dry_run") ? vacuum.dryRun() : vacuum.run();
    return row(done.oldestVersion(), done.endedVersions(), done.paths().size(), done.bytes());
  }

  private static List<InternalRow> restore(Call call) throws IOException {
    String tag = call.text("tag");
    if ((tag == null) == (call.text("version") == null)) {
      throw new UsageException("give either a version or a tag to restore");
    }
    return row(
        new Versions(call.log()).restore(tag == null ? call.required("version") : tag).number());
  }

  private static KeyRange range(Call call) throws IOException {
    return KeyText.range(
        call.log().latest().descriptor().schema(),
        requireNonNullElse(call.text("start"), ""),
        requireNonNullElse(call.text("stop"), ""));
  }

  private static List<InternalRow> regions(TableVersion version) {
    return row(version.number(), version.regions().rangeCount());
  }

  private static List<InternalRow> row(@Nullable Object... values) {
    return List.of(FixedRows.row(values));
  }
}
