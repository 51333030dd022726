package io.cairn.verify;

import static io.cairn.verify.SampleTable.CONF;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.Cairn;
import io.cairn.error.CairnException;
import io.cairn.scan.Retention;
import io.cairn.table.Family;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Files of one kind in one source, and what may come of damage to one of them. */
final class DamageTarget {
  private static final int SECTOR = 512;

  enum Kind {
    HFILE,
    SNAPSHOT_HFILE,
    INDEX,
    VERSION,
    SEALED_LOG,
    OPEN_LOG,
    MANIFEST
  }

  enum Outcome {
    RIGHT,
    REFUSED,
    /** The last records of the open log are gone, and it looks as a crash would leave it. */
    TORN_TAIL,
    /** The manifest, which has no checksum, now gives a family other rules for its versions. */
    OTHER_RETENTION
  }

  final Kind kind;
  final List<Path> files;
  private final Path root;
  private final Path source;
  private final List<Long> recordEnds;
  private final List<Retention> retentions;

  /**
   * The right answers: of the sound source, and with its open log cut to each number of records.
   */
  private final Map<Reading, List<List<String>>> answers = new EnumMap<>(Reading.class);

  private int aliases;

  static DamageTarget inTable(Kind kind, SampleTable table, List<Path> files) throws IOException {
    List<Long> ends = kind == Kind.OPEN_LOG ? table.ends() : List.of();
    return new DamageTarget(
        kind, files, table.root(), table.root(), ends, List.of(Reading.values()));
  }

  static DamageTarget inSnapshot(Kind kind, Path snapshot, List<Path> files) throws IOException {
    Path root = snapshot.getParent().getParent();
    return new DamageTarget(kind, files, root, snapshot, List.of(), List.of(Reading.CELLS));
  }

  private DamageTarget(
      Kind kind, List<Path> files, Path root, Path source, List<Long> ends, List<Reading> readings)
      throws IOException {
    assertThat(files).as("files of the kind %s", kind).isNotEmpty();
    this.kind = kind;
    this.files = files;
    this.root = root;
    this.source = source;
    this.recordEnds = ends;
    this.retentions = retentions();
    byte[] sound = Files.readAllBytes(files.get(0));
    for (int records = 0; records <= ends.size(); records++) {
      int length = records == ends.size() ? sound.length : startOf(records);
      Files.write(files.get(0), Arrays.copyOf(sound, length));
      for (Reading reading : kind == Kind.INDEX ? List.of(Reading.BY_INDEX) : readings) {
        answers.computeIfAbsent(reading, it -> new ArrayList<>()).add(read(reading));
      }
    }
  }

  List<Reading> readings() {
    return List.copyOf(answers.keySet());
  }

  /** Reads the source while a file is damaged, and fails unless the outcome is one to accept. */
  Outcome judge(Reading reading, Path file, byte[] sound, byte[] damaged) throws IOException {
    List<String> answer;
    try {
      answer = read(reading);
    } catch (CairnException | FileNotFoundException e) {
      assertThat(e.getMessage()).contains(nameInErrors(file)).doesNotContainPattern("\\p{Cntrl}");
      return Outcome.REFUSED;
    }
    List<List<String>> right = answers.get(reading);
    if (answer.equals(right.get(recordEnds.size()))) {
      return Outcome.RIGHT;
    }
    if (kind == Kind.OPEN_LOG) {
      assertThat(answer).isEqualTo(right.get(recordsBeforeTornTail(sound, damaged)));
      return Outcome.TORN_TAIL;
    }
    assertThat(kind == Kind.MANIFEST && !retentions().equals(retentions))
        .as("a wrong answer: %s", answer.stream().limit(100).toList())
        .isTrue();
    return Outcome.OTHER_RETENTION;
  }

  /** {@code verify} must find what a read has found, and in some files any change at all. */
  void checkVerification(Path file, Outcome outcome) throws IOException {
    if (outcome == Outcome.REFUSED || kind == Kind.HFILE || kind == Kind.VERSION) {
      List<String> damage;
      try {
        damage = Cairn.verify(source.toString(), CONF).damage();
      } catch (CairnException | FileNotFoundException e) {
        assertThat(kind).isEqualTo(Kind.MANIFEST);
        damage = List.of(e.getMessage());
      }
      assertThat(damage).anySatisfy(line -> assertThat(line).contains(nameInErrors(file)));
    }
  }

  /** A damaged name in a manifest shows only as another file that is missing. */
  private String nameInErrors(Path file) {
    return kind == Kind.MANIFEST ? root.toString() : file.getFileName().toString();
  }

  /** No record may be dropped that comes before the damage, or before a sound one. */
  private int recordsBeforeTornTail(byte[] sound, byte[] damaged) {
    int flaw = Arrays.mismatch(sound, damaged);
    int kept = (int) recordEnds.stream().filter(end -> end <= flaw).count();
    if (!hasLostSector(damaged, startOf(kept))) {
      for (int record = kept; record < recordEnds.size(); record++) {
        int start = startOf(record);
        int end = startOf(record + 1);
        assertThat(end <= damaged.length && Arrays.equals(sound, start, end, damaged, start, end))
            .as("record %d is sound, and was dropped", record)
            .isFalse();
      }
    }
    return kept;
  }

  private static boolean hasLostSector(byte[] bytes, int from) {
    for (int end = (from / SECTOR + 1) * SECTOR; end <= bytes.length; end += SECTOR) {
      if (IntStream.range(Math.max(from, end - SECTOR), end).allMatch(at -> bytes[at] == 0)) {
        return true;
      }
    }
    return false;
  }

  private int startOf(int record) {
    return record == 0 ? 0 : Math.toIntExact(recordEnds.get(record - 1));
  }

  private List<Retention> retentions() throws IOException {
    return Cairn.source(source.toString(), CONF).families().stream()
        .map(Family::retention)
        .toList();
  }

  /**
   * A process remembers the logs that it has read, so those are read under a new path each time.
   */
  private List<String> read(Reading reading) throws IOException {
    if (kind != Kind.OPEN_LOG && kind != Kind.SEALED_LOG) {
      return reading.answer(source.toString());
    }
    Path alias = Files.createSymbolicLink(root.resolveSibling(kind.name() + aliases++), root);
    try {
      return reading.answer(alias.toString());
    } finally {
      Files.delete(alias);
    }
  }
}
