package io.cairn.table;

import static java.util.Objects.requireNonNullElse;

import io.cairn.error.Findings;
import io.cairn.error.IoAction;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads every version that a table retains, going on after a damaged one, and lists their files.
 */
public final class VersionCheck {
  private final TableLog log;
  private final VersionFiles files;
  private final Findings findings;
  private final Set<Slice> slices = new LinkedHashSet<>();
  private final Set<MirrorPart> parts = new LinkedHashSet<>();
  private Lineage lineage = Lineage.UNKNOWN;
  private long versions;

  /** The last version that was read; null after a damaged one, until the next checkpoint. */
  private @Nullable TableVersion reached;

  public VersionCheck(TableLog log, Findings findings) throws IOException {
    this.log = log;
    this.files = new VersionFiles(log.fs(), log.layout());
    this.findings = findings;
    findings.attempt(log::latest);
    long[] numbers = files.numbersIn(log.layout().versions());
    if (numbers.length > 0) {
      findLineage(numbers);
      checkUpTo(numbers[numbers.length - 1]);
    }
  }

  /** From the files themselves, since the newest version may be the damaged one. */
  private void findLineage(long[] numbers) throws IOException {
    for (int i = numbers.length - 1; i >= 0 && lineage.equals(Lineage.UNKNOWN); i--) {
      long number = numbers[i];
      new Findings()
          .attempt(() -> lineage = requireNonNullElse(files.read(number).lineage(), lineage));
    }
  }

  private void checkUpTo(long newest) throws IOException {
    SortedSet<Long> firsts = new TreeSet<>(lineage.tags().values()).headSet(lineage.floor());
    for (long number : Stream.concat(firsts.stream(), Stream.of(lineage.floor())).toList()) {
      attempt(() -> begin(log.version(number)));
    }
    for (long number = lineage.floor() + 1; number <= newest; number++) {
      long next = number;
      attempt(() -> follow(files.read(next)));
    }
  }

  private void attempt(IoAction step) throws IOException {
    versions++;
    if (!findings.attempt(step)) {
      reached = null;
    }
  }

  private void begin(TableVersion version) {
    reached = version;
    slices.addAll(version.slices());
    parts.addAll(version.mirror().parts());
  }

  private void follow(Delta delta) {
    slices.addAll(delta.added());
    parts.addAll(delta.mirror().added());
    if (reached != null || delta.isCheckpoint()) {
      reached = files.apply(delta, reached);
    }
  }

  public Lineage lineage() {
    return lineage;
  }

  public long versions() {
    return versions;
  }

  public Set<Slice> slices() {
    return slices;
  }

  public Set<MirrorPart> mirrorParts() {
    return parts;
  }
}
