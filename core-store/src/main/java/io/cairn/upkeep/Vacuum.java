package io.cairn.upkeep;

import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import io.cairn.fs.FileSystems;
import io.cairn.fs.Parallel;
import io.cairn.table.Amendment;
import io.cairn.table.Commit;
import io.cairn.table.Lineage;
import io.cairn.table.Reach;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import io.cairn.upkeep.Litter.JobFolder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Ends old versions, and deletes what no version and no job needs. It commits first which versions
 * have ended and which work has expired. No later commit can use either, so what it then deletes
 * stays dead however long it stalls, and whatever runs beside it.
 *
 * @param retention a version is kept until it has been superseded for so long; null for the table's
 * @param abandonAfter work that has written nothing for so long is given up; null for the
 *     retention, but at least a day
 */
public record Vacuum(TableLog log, @Nullable Duration retention, @Nullable Duration abandonAfter) {
  private static final Duration LEAST_DEFAULT_PATIENCE = Duration.ofDays(1);

  public Vacuum {
    if (retention != null && retention.isNegative()) {
      throw new UsageException("a retention cannot be negative, but is " + retention);
    }
  }

  public Vacuum(TableLog log) {
    this(log, null, null);
  }

  /** Reads the two times as users give them. */
  public static Vacuum parse(
      TableLog log, @Nullable String retention, @Nullable String abandonAfter) {
    return new Vacuum(
        log,
        retention == null ? null : Quantities.duration(Setting.RETENTION, retention),
        abandonAfter == null ? null : Quantities.duration("abandon-after", abandonAfter));
  }

  public Vacuumed run() throws IOException {
    log.replica().refuseChange();
    return log.read(latest -> run(latest, true));
  }

  /** For the holder of a replica, between copies: deletes all that its versions do not need. */
  public void sweepReplica() throws IOException {
    Litter litter = Litter.in(log.fs(), log.layout());
    TableVersion latest = log.latest();
    Reach reach = Reach.of(log, latest, latest.lineage().floor());
    // Asked last, because after a promotion the listing could have a running job's files.
    if (log.replica().isActive()) {
      Stream<Path> files = litter.files().stream().map(FileStatus::getPath);
      Parallel.map(files.filter(file -> !reach.isNeeded(file)).toList(), this::delete);
      reach.deleteSpentVersionFiles();
    }
  }

  /** Tells what {@link #run} would delete, and writes nothing. */
  public Vacuumed dryRun() throws IOException {
    return log.read(latest -> run(latest, false));
  }

  private Vacuumed run(TableVersion latest, boolean deletes) throws IOException {
    Instant now = log.clock().instant();
    Duration kept = retention == null ? UpkeepSettings.of(latest).retention() : retention;
    Duration patience =
        Objects.requireNonNullElse(
            abandonAfter, Collections.max(List.of(kept, LEAST_DEFAULT_PATIENCE)));
    Litter litter = Litter.in(log.fs(), log.layout());
    long expiry = expiry(litter, now.minus(patience).toEpochMilli());
    long floor = floor(latest, now.minus(kept), litter, expiry);
    Reach reach = Reach.of(log, latest, floor);
    Lineage lineage = latest.lineage().raisedTo(floor, horizon(litter, reach, expiry));
    if (deletes && !lineage.equals(latest.lineage())) {
      TableVersion own =
          log.commit(Commit.amend(latest, Amendment.vacuum(floor, lineage.horizon())));
      lineage = own.lineage();
      reach = Reach.of(log, own, lineage.floor());
    }
    Vacuumed swept = sweep(litter, reach, lineage, deletes);
    return new Vacuumed(
        lineage.floor(), lineage.floor() - latest.lineage().floor(), swept.paths(), swept.bytes());
  }

  /** Deletes what a committed floor and horizon have made dead. */
  private Vacuumed sweep(Litter litter, Reach reach, Lineage lineage, boolean deletes)
      throws IOException {
    List<Path> doomed = new ArrayList<>();
    long bytes = 0;
    for (FileStatus file : litter.files()) {
      boolean expired = file.getModificationTime() < lineage.horizon() && !mayBeOpen(file);
      if (reach.isSpent(file.getPath()) || (expired && !reach.isNeeded(file.getPath()))) {
        doomed.add(file.getPath());
        bytes += file.getLen();
      }
    }
    for (JobFolder job : litter.jobs()) {
      if (job.active() < lineage.horizon()) {
        doomed.add(job.path());
        bytes += job.bytes();
      }
    }
    if (deletes) {
      Parallel.map(doomed, this::delete);
      reach.deleteSpentVersionFiles();
    }
    doomed.addAll(reach.spentVersionFiles());
    return new Vacuumed(lineage.floor(), 0, doomed, bytes);
  }

  /** A writer makes a log file before it commits its name, and then writes to it again. */
  private boolean mayBeOpen(FileStatus file) {
    return file.getPath().getParent().equals(log.layout().log())
        && file.getModificationTime() > log.clock().millis() - LEAST_DEFAULT_PATIENCE.toMillis();
  }

  private Path delete(Path path) throws IOException {
    FileSystems.delete(log.fs(), path);
    return path;
  }

  /** What was last written before this time is abandoned. No running job began before it. */
  private static long expiry(Litter litter, long cutoff) {
    return litter.jobs().stream()
        .filter(job -> job.active() >= cutoff)
        .mapToLong(JobFolder::began)
        .reduce(cutoff, Math::min);
  }

  private long floor(TableVersion latest, Instant cutoff, Litter litter, long expiry)
      throws IOException {
    long floor = log.numberAt(cutoff, latest);
    // Ending only the version before a vacuum's own would take another commit, and so on for ever.
    if (floor == latest.number() && latest.commit().operation().equals("vacuum")) {
      floor--;
    }
    for (JobFolder job : litter.jobs()) {
      floor = job.active() < expiry || job.reads() == 0 ? floor : Math.min(floor, job.reads());
    }
    return Math.max(floor, latest.lineage().floor());
  }

  /** As early as will do, and taken from the file system, whose clock may differ from this one. */
  private static long horizon(Litter litter, Reach reach, long expiry) {
    LongStream orphans =
        litter.files().stream()
            .filter(file -> !reach.isNeeded(file.getPath()) && !reach.isSpent(file.getPath()))
            .mapToLong(FileStatus::getModificationTime);
    return LongStream.concat(orphans, litter.jobs().stream().mapToLong(JobFolder::active))
            .filter(time -> time < expiry)
            .max()
            .orElse(-1)
        + 1;
  }
}
