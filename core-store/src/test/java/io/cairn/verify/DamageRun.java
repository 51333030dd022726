package io.cairn.verify;

import static java.util.Objects.requireNonNullElse;

import io.cairn.hbase.SampleSnapshot;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.verify.DamageTarget.Kind;
import io.cairn.verify.DamageTarget.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The process of {@link DamagedFilesTest}: one case for each seed, each within a time limit. */
final class DamageRun {
  private static final int SECONDS_FOR_A_CASE = 20;
  private static final int CASES_PER_VERIFICATION = 8;
  private static final int MOST_FAILURES = 10;

  private final Map<Kind, List<DamageTarget>> targets = new EnumMap<>(Kind.class);
  private final Map<Kind, Map<Outcome, Integer>> counts = new EnumMap<>(Kind.class);

  /** Takes a scratch folder, the first seed, the number of cases, and perhaps a corpus. */
  public static void main(String[] args) throws IOException, InterruptedException {
    DamageRun run = new DamageRun();
    Path scratch = Path.of(args[0]);
    run.addTables(scratch);
    run.addSnapshots(scratch.resolve("hbase"), args[3]);
    ExecutorService thread = Executors.newSingleThreadExecutor();
    long first = Long.parseLong(args[1]);
    int failures = 0;
    for (long i = 0; i < Long.parseLong(args[2]) && failures < MOST_FAILURES; i++) {
      long seed = first + i;
      try {
        thread.submit(() -> run.runCase(seed)).get(SECONDS_FOR_A_CASE, TimeUnit.SECONDS);
      } catch (ExecutionException | TimeoutException e) {
        System.out.println("seed " + seed + ":");
        requireNonNullElse(e.getCause(), e).printStackTrace(System.out);
        failures += e instanceof TimeoutException ? MOST_FAILURES : 1;
      }
    }
    run.counts.forEach((kind, outcomes) -> System.out.println(kind + " " + outcomes));
    System.exit(failures);
  }

  private void addTables(Path scratch) throws IOException {
    Iterator<String> codecs = List.of("NONE", "GZ", "SNAPPY", "LZ4", "ZSTD").iterator();
    for (BlockEncoding encoding : BlockEncoding.values()) {
      HFileOptions files =
          HFileOptions.DEFAULT
              .withEncoding(encoding)
              .withCompression(Compression.valueOf(codecs.next()));
      SampleTable table =
          SampleTable.write(scratch.resolve(encoding.name()), files, SampleTable.ROWS);
      List<Path> sealed = new ArrayList<>(table.files(".*\\.log"));
      sealed.remove(table.openSegment());
      add(DamageTarget.inTable(Kind.HFILE, table, table.files("data/d/[0-9a-f]+")));
      add(DamageTarget.inTable(Kind.VERSION, table, table.files(".*\\.json")));
      add(DamageTarget.inTable(Kind.SEALED_LOG, table, sealed));
      add(DamageTarget.inTable(Kind.OPEN_LOG, table, List.of(table.openSegment())));
    }
    SampleTable large =
        SampleTable.write(scratch.resolve("large"), HFileOptions.DEFAULT, SampleTable.INDEXED_ROWS);
    add(DamageTarget.inTable(Kind.INDEX, large, large.files(".*\\.index")));
  }

  private void addSnapshots(Path root, String corpus) throws IOException {
    Path sample = SampleSnapshot.write(root);
    try (Stream<Path> all = Files.walk(root)) {
      List<Path> files = all.filter(file -> file.getParent().endsWith("f")).sorted().toList();
      add(DamageTarget.inSnapshot(Kind.SNAPSHOT_HFILE, sample, files));
    }
    if (!corpus.isEmpty()) {
      // By their bytes, for the corpus may be read-only, and a copy of a file keeps its
      // permissions.
      Path from = Path.of(corpus, "snapshots/root");
      try (Stream<Path> all = Files.walk(from)) {
        for (Path file : all.filter(Files::isRegularFile).toList()) {
          FileUtils.writeByteArrayToFile(
              root.resolve(from.relativize(file)).toFile(), Files.readAllBytes(file));
        }
      }
    }
    try (Stream<Path> snapshots = Files.list(sample.getParent())) {
      for (Path snapshot : snapshots.sorted().toList()) {
        Path manifest = snapshot.resolve("data.manifest");
        List<Path> files = List.of(manifest, manifest, manifest, snapshot.resolve(".snapshotinfo"));
        add(DamageTarget.inSnapshot(Kind.MANIFEST, snapshot, files));
      }
    }
  }

  private void add(DamageTarget target) {
    targets.computeIfAbsent(target.kind, kind -> new ArrayList<>()).add(target);
  }

  private Outcome runCase(long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Kind kind = pick(List.of(Kind.values()), random);
    DamageTarget target = pick(targets.get(kind), random);
    Path file = pick(target.files, random);
    Reading reading = pick(target.readings(), random);
    Mutation mutation = pick(List.of(Mutation.values()), random);
    boolean isHFile = Set.of(Kind.HFILE, Kind.SNAPSHOT_HFILE, Kind.INDEX).contains(kind);
    byte[] sound = Files.readAllBytes(file);
    byte[] damaged = sound;
    while (Arrays.equals(damaged, sound)) {
      damaged = mutation.apply(sound, isHFile, random);
    }
    try {
      Files.write(file, damaged);
      Outcome outcome = target.judge(reading, file, sound, damaged);
      if (seed % CASES_PER_VERIFICATION == 0) {
        target.checkVerification(file, outcome);
      }
      counts
          .computeIfAbsent(kind, it -> new EnumMap<>(Outcome.class))
          .merge(outcome, 1, Integer::sum);
      return outcome;
    } catch (AssertionError | IOException | RuntimeException | OutOfMemoryError e) {
      String place = " at " + Arrays.mismatch(sound, damaged) + " of " + file;
      throw new AssertionError(reading + " after " + mutation + place, e);
    } finally {
      Files.write(file, sound);
    }
  }

  private static <T> T pick(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
