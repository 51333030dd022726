package io.cairn.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import io.cairn.cell.SplitPoints;
import io.cairn.index.Sidecar;
import io.cairn.log.LogFolder;
import io.cairn.log.LogState;
import io.cairn.table.Delta.SliceId;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a {@link Commit} asks for, and the version file that this makes of any base. */
final class Proposal {
  enum Operation {
    CREATE,
    APPEND,
    OVERWRITE,
    TRUNCATE,
    ALTER,
    COMPACT,
    MIRROR,
    INDEX,
    RESTORE,
    AMEND
  }

  final String id = UUID.randomUUID().toString();
  final Operation operation;
  final TableDescriptor descriptor;
  final List<NewFile> files = new ArrayList<>();
  @Nullable SplitPoints regions;
  @Nullable Long startStamp;
  boolean anchored;
  @Nullable String name;
  @Nullable TableDescriptor altered;
  @Nullable Premise premise;
  Map<String, Long> epochs = Map.of();
  @Nullable Function<TableVersion, Mirror.Change> refresh;
  Mirror mirrored = Mirror.NONE;
  List<Rewrite> rewrites = List.of();
  Map<DataFile, List<Sidecar>> sidecars = Map.of();
  @Nullable TableVersion restored;
  boolean restoresNewFiles;
  Amendment amendment = Amendment.NONE;
  @Nullable Job job;
  @Nullable LogChange logChange;

  Proposal(Operation operation, TableDescriptor descriptor) {
    this.operation = operation;
    this.descriptor = descriptor;
  }

  /** The files that no version has yet, and that vacuum must not have given up. */
  List<Path> madeFiles(TableLayout table) {
    List<Path> paths = new ArrayList<>(mirrored.files(table));
    newFiles().forEach(file -> paths.addAll(table.dataFiles(file.family(), file.names())));
    sidecars.forEach(
        (file, made) -> made.forEach(it -> paths.add(table.dataFile(file.family(), it.name()))));
    if (restored != null && restoresNewFiles) {
      paths.addAll(restored.files(table));
    }
    if (job != null) {
      paths.add(job.pin());
    }
    return paths;
  }

  private List<NewFile> newFiles() {
    return Stream.concat(files.stream(), rewrites.stream().flatMap(r -> r.outputs().stream()))
        .toList();
  }

  /**
   * The latest stamp of an embedded write that this commit must come after. A statement conflicts
   * with later writes to its rows, and so need not pass them; one that comes too late to be noticed
   * then wins.
   */
  long logStampToPass(TableVersion base, LogFolder logs) throws IOException {
    if (startStamp == null || dropsAll()) {
      return base.log().lastStamp();
    }
    return name != null && premise != null && !premise.keys().isEmpty()
        ? premise.version().log().lastStamp()
        : logs.pin(base.log()).lastStamp();
  }

  /**
   * Whether an embedded writer must first be told to read nothing for a write. This commit looks at
   * the log and then takes effect, and a write in between would rest on rows that it replaces.
   */
  boolean needsBarrierAfter(TableVersion base) {
    boolean followsLog = startStamp != null || (premise != null && !premise.keys().isEmpty());
    return followsLog
        && !dropsAll()
        && !base.log().writer().isEmpty()
        && !base.commit().isBarrier();
  }

  /** The change to {@code base}, which is null if there is no table yet. */
  Delta after(@Nullable TableVersion base, TableLayout table, long now, long logStamp) {
    checkFiles();
    checkAgainst(base, table);
    long number = base == null ? 1 : base.number() + 1;
    long lastStamp = base == null ? 0 : base.lastStamp();
    Long movedStamp = null;
    if (startStamp != null) {
      long passed = Math.max(lastStamp, logStamp);
      movedStamp = base != null && startStamp <= passed ? Math.max(now, passed + 1) : null;
      lastStamp = movedStamp == null ? startStamp : movedStamp;
    }
    Swap swap =
        base != null && operation == Operation.INDEX
            ? Swap.ofSidecars(sidecars, base)
            : Swap.of(rewrites, base == null ? Slices.of(List.of()) : base.slices(), table);
    List<Slice> added = new ArrayList<>(restored == null ? swap.added() : restored.slices());
    for (NewFile file : files) {
      Slice slice = file.toSlice(new Write(number, movedStamp, file.replaced(), anchored));
      boolean counted =
          file.gain() != null
              && base != null
              && premise != null
              && !dropsAll()
              && Gains.holds(slice, premise.version(), base);
      added.add(counted ? slice.withGain(file.gain()) : slice);
    }
    boolean fromNothing = base == null || dropsAll() || altered != null;
    Map<String, Long> allEpochs =
        new TreeMap<>(fromNothing && base != null ? base.epochs() : Map.of());
    allEpochs.putAll(epochs);
    if (base != null && altered != null) {
      added.addAll(slicesKept(base, altered));
    }
    TableDescriptor next =
        base == null || fromNothing
            ? Objects.requireNonNullElse(altered, descriptor)
            : base.descriptor();
    added.replaceAll(slice -> slice.indexed(next, List.of()));
    Lineage lineage = base == null ? Lineage.begin(id) : amendment.lineage(base, table);
    SplitPoints cuts = base == null || regions != null ? regions : amendment.regions(base);
    return new Delta(
        info(number, base == null ? now : Math.max(now, base.commit().time().toEpochMilli() + 1)),
        base == null ? "" : base.commit().id(),
        lastStamp,
        allEpochs,
        base == null || fromNothing || !lineage.equals(base.lineage()) ? lineage : null,
        fromNothing ? next : null,
        cuts == null && fromNothing && base != null ? base.regions() : cuts,
        swap.removed().stream().map(SliceId::of).toList(),
        added,
        base == null ? Mirror.Change.NONE : mirrorAfter(base, swap, now),
        base == null ? null : logAfter(base.log(), number, fromNothing));
  }

  /** Those of the families that stay. None is anchored in a family that has become the first. */
  private static List<Slice> slicesKept(TableVersion base, TableDescriptor altered) {
    boolean sameFirst =
        altered.families().get(0).name().equals(base.descriptor().families().get(0).name());
    return base.slices().stream()
        .filter(slice -> altered.hasFamily(slice.file().family()))
        .map(slice -> sameFirst ? slice : slice.unanchored())
        .map(slice -> Gains.areKept(altered, slice) ? slice : slice.withGain(null))
        .toList();
  }

  /** Null if a version file need not say. */
  private @Nullable LogState logAfter(LogState log, long number, boolean checkpoint) {
    if (logChange != null) {
      return logChange.apply(log, number);
    }
    return !checkpoint || log.epoch() == 0 ? null : dropsAll() ? log.retired() : log;
  }

  private Mirror.Change mirrorAfter(TableVersion base, Swap swap, long now) {
    if (dropsAll()) {
      return restored == null ? Mirror.Change.NONE : restored.mirror().fromNothing();
    }
    if (altered != null) {
      return base.mirror().altered(descriptor, altered).fromNothing();
    }
    return refresh == null
        ? base.mirror().outdatedBy(swap.removed(), swap.added(), now)
        : refresh.apply(base);
  }

  private boolean dropsAll() {
    return operation == Operation.OVERWRITE || operation == Operation.TRUNCATE || restored != null;
  }

  private String operationName(long number) {
    boolean refills = operation == Operation.TRUNCATE && !files.isEmpty();
    Operation shown = number == 1 ? Operation.CREATE : refills ? Operation.OVERWRITE : operation;
    return name == null ? shown.name().toLowerCase(Locale.ROOT) : name;
  }

  private CommitInfo info(long number, long time) {
    List<NewFile> made = newFiles();
    Collection<Long> rowsByFamily =
        made.stream()
            .collect(groupingBy(NewFile::family, summingLong(file -> file.summary().rowCount())))
            .values();
    return new CommitInfo(
        number,
        id,
        operationName(number),
        Instant.ofEpochMilli(time),
        made.size(),
        rowsByFamily.stream().max(Long::compare).orElse(0L),
        made.stream().mapToLong(file -> file.summary().length()).sum());
  }

  /** Files of one commit share a rank, so nothing could settle a tie between them. */
  private void checkFiles() {
    files.sort(Comparator.comparing(NewFile::family).thenComparing(file -> file.range().start()));
    NewFile previous = null;
    for (NewFile file : files) {
      Family family = descriptor.family(file.family());
      if (previous != null
          && previous.family().equals(family.name())
          && previous.range().overlaps(file.range())) {
        throw new IllegalArgumentException(previous.name() + " overlaps " + file.name());
      }
      previous = file;
    }
  }

  /** Files are good with or without sidecars, so a change of indexes fails no running write. */
  private boolean fits(TableDescriptor present) {
    return present.equals(descriptor)
        || (altered == null
            && !dropsAll()
            && Indexes.set(present, List.of()).equals(Indexes.set(descriptor, List.of())));
  }

  private void checkAgainst(@Nullable TableVersion base, TableLayout table) {
    if (base != null && operation == Operation.CREATE) {
      throw new CommitConflictException(table, "already exists");
    }
    if (base != null
        && restored == null
        && (operation == Operation.APPEND || dropsAll() || logChange != null)) {
      base.lineage().requireEnabled(table);
    }
    if (base != null
        && altered != null
        && descriptor.losesFamilyIn(altered)
        && !base.log().isIdle()) {
      throw new CommitConflictException(table, "has unflushed writes, so no family was deleted");
    }
    if (base != null && restored != null && !restoresNewFiles) {
      base.lineage().require(restored.number(), base.number(), table);
    }
    boolean fitsAny =
        Set.of(
                Operation.OVERWRITE,
                Operation.RESTORE,
                Operation.AMEND,
                Operation.INDEX,
                Operation.MIRROR)
            .contains(operation);
    if (base != null && !fitsAny && !fits(base.descriptor())) {
      throw new CommitConflictException(
          table,
          "was given another schema or other settings during this write,"
              + " so nothing was written");
    }
    epochs.forEach(
        (stream, epoch) -> {
          if (base != null && base.hasEpoch(stream, epoch)) {
            throw new CommitConflictException(
                table, "has got epoch %s of stream %s from another run".formatted(epoch, stream));
          }
        });
  }
}
