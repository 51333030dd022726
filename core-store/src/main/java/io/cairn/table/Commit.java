package io.cairn.table;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import io.cairn.cell.KeyRanges;
import io.cairn.cell.SplitPoints;
import io.cairn.index.Sidecar;
import io.cairn.log.LogFolder;
import io.cairn.log.LogState;
import io.cairn.table.Delta.SliceId;
import java.io.IOException;
import java.time.Duration;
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

/**
 * One all-or-nothing change to a table, for {@link TableLog#commit}. It says what is wanted; ranks
 * and timestamps are settled against whichever version it ends up following.
 */
public final class Commit {
  /** What the history calls the commit of a memstore. */
  public static final String FLUSH = "flush";

  private enum Operation {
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

  private final String id = UUID.randomUUID().toString();
  private final Operation operation;
  private final TableDescriptor descriptor;
  private final List<NewFile> files = new ArrayList<>();
  private @Nullable SplitPoints regions;
  private @Nullable Long startStamp;
  private boolean anchored;
  private @Nullable String name;
  private @Nullable TableDescriptor altered;
  private @Nullable Premise premise;
  private Map<String, Long> epochs = Map.of();
  private @Nullable Function<TableVersion, Mirror.Change> refresh;
  private Mirror mirrored = Mirror.NONE;
  private List<Rewrite> rewrites = List.of();
  private Map<DataFile, List<Sidecar>> sidecars = Map.of();
  private @Nullable TableVersion restored;
  private boolean restoresNewFiles;
  private Amendment amendment = Amendment.NONE;
  private @Nullable Job job;
  private @Nullable LogChange logChange;

  private Commit(Operation operation, TableDescriptor descriptor) {
    this.operation = operation;
    this.descriptor = descriptor;
  }

  /** Makes a table that must not exist. */
  public static Commit create(TableDescriptor descriptor) {
    return new Commit(Operation.CREATE, descriptor);
  }

  /** Adds to a table that has this descriptor, or makes it. */
  public static Commit append(TableDescriptor descriptor) {
    return new Commit(Operation.APPEND, descriptor);
  }

  /** Replaces a table's descriptor and all of its data, or makes it. */
  public static Commit overwrite(TableDescriptor descriptor) {
    return new Commit(Operation.OVERWRITE, descriptor);
  }

  /** Replaces all the data of a table that has this descriptor. */
  public static Commit truncate(TableDescriptor descriptor) {
    return new Commit(Operation.TRUNCATE, descriptor);
  }

  /**
   * Gives a table another descriptor, with the same key. A family that it lacks goes with its
   * cells, for which the table must have no writer and an empty log.
   */
  public static Commit alter(TableVersion version, TableDescriptor altered) {
    if (altered.schema() != null) {
      // The rows of a typed table exist by their cells in its first family.
      altered.family(version.descriptor().families().get(0).name());
    }
    Commit commit = new Commit(Operation.ALTER, version.descriptor());
    commit.altered = altered;
    return commit.basedOn(version, KeyRanges.NONE);
  }

  /** Puts in what compactions have made; each must still {@linkplain Rewrite#fits fit}. */
  public static Commit compact(TableVersion read, List<Rewrite> rewrites) {
    Commit commit = new Commit(Operation.COMPACT, read.descriptor());
    commit.rewrites = List.copyOf(rewrites);
    return commit.basedOn(read, KeyRanges.NONE);
  }

  /** Brings back the descriptor, regions and data of an earlier version. */
  public static Commit restore(TableVersion earlier) {
    Commit commit = new Commit(Operation.RESTORE, earlier.descriptor());
    commit.restored = earlier;
    return commit.regions(earlier.regions()).basedOn(earlier, KeyRanges.NONE);
  }

  /**
   * The same from a copy of such a version, whose log is in a new file of this table.
   *
   * @param retained whether its files are those of a version that the table retains; if not, they
   *     are new too
   */
  public static Commit restoreCopy(TableVersion present, TableVersion copy, boolean retained) {
    Commit commit = restore(copy).basedOn(present, KeyRanges.NONE);
    commit.restoresNewFiles = !retained;
    long stamp = Math.max(copy.lastStamp(), copy.log().lastStamp());
    commit.logChange =
        (log, version) ->
            log.takenBy("", Duration.ZERO).withSegments(copy.log().segments()).reaching(stamp);
    return commit;
  }

  /** Changes neither the descriptor nor any slice of the table that had this version. */
  public static Commit amend(TableVersion version, Amendment amendment) {
    Commit commit = new Commit(Operation.AMEND, version.descriptor());
    commit.amendment = amendment;
    return commit.named(amendment.operation()).basedOn(version, KeyRanges.NONE);
  }

  /**
   * Swaps stale parts of the mirror for others that were made from {@code read}, and are durable. A
   * new part is left out if the slices that it was made from have been rewritten meanwhile.
   */
  public static Commit mirror(TableVersion read, List<MirrorPart> stale, List<MirrorPart> made) {
    Commit commit = new Commit(Operation.MIRROR, read.descriptor());
    commit.refresh = newest -> Mirror.refresh(read, stale, made, newest);
    commit.mirrored = new Mirror(made);
    return commit.basedOn(read, KeyRanges.NONE);
  }

  /** Gives durable sidecars to those of their files that still count, and still lack them. */
  public static Commit index(TableVersion read, Map<DataFile, List<Sidecar>> sidecars) {
    Commit commit = new Commit(Operation.INDEX, read.descriptor());
    commit.sidecars = Map.copyOf(sidecars);
    return commit.basedOn(read, KeyRanges.NONE);
  }

  /** A step of the embedded writer of the table that had this version; a flush adds files too. */
  public static Commit ofLog(TableVersion version, String operation, LogChange change) {
    Commit commit = new Commit(Operation.AMEND, version.descriptor());
    commit.logChange = change;
    return commit.named(operation).basedOn(version, KeyRanges.NONE);
  }

  /** Sets the regions. Otherwise the table keeps those it has, and a new table has one. */
  public Commit regions(SplitPoints regions) {
    this.regions = regions;
    return this;
  }

  /** Adds files that are durable at {@link TableLayout#dataFile}; a family's must not overlap. */
  public Commit add(Collection<NewFile> files) {
    this.files.addAll(files);
    return this;
  }

  /**
   * Says that all cells carry this timestamp, which Cairn chose with {@link TableLog#nextStamp}. It
   * is moved on if another write has meanwhile committed the same or a later one. Without this
   * call, timestamps are the user's, and stay as they are.
   */
  public Commit stampedAt(long startStamp) {
    this.startStamp = startStamp;
    return this;
  }

  /** Promises that each row has a cell in the first family, so that reads may skip the others. */
  public Commit anchored() {
    this.anchored = true;
    return this;
  }

  /** What the history calls this commit, such as {@code merge}. */
  public Commit named(String operation) {
    this.name = operation;
    return this;
  }

  /**
   * Makes it a conflict if the table is no longer the one that had this version, or if any of these
   * rows has been written since.
   */
  public Commit basedOn(TableVersion version, KeyRanges keysRead) {
    this.premise = new Premise(version, keysRead);
    return this;
  }

  /** Records a stream's progress, and makes it a conflict if the table has that epoch already. */
  public Commit forEpoch(String stream, long epoch) {
    this.epochs = Map.of(stream, epoch);
    return this;
  }

  /** Makes it a conflict if a vacuum has taken the job for abandoned. */
  public Commit by(Job job) {
    this.job = job;
    return this;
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

  @Nullable Premise premise() {
    return premise;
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
      added.add(file.toSlice(new Write(number, movedStamp, file.replaced(), anchored)));
    }
    boolean fromNothing = base == null || dropsAll() || altered != null;
    Map<String, Long> allEpochs =
        new TreeMap<>(fromNothing && base != null ? base.epochs() : Map.of());
    allEpochs.putAll(epochs);
    if (base != null && altered != null) {
      TableDescriptor kept = altered;
      base.slices().stream().filter(it -> kept.hasFamily(it.file().family())).forEach(added::add);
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
        Set.of(Operation.OVERWRITE, Operation.RESTORE, Operation.AMEND, Operation.INDEX)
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
