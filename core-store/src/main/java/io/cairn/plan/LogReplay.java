package io.cairn.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairn.cell.ByteString;
import io.cairn.cell.FlatCursor;
import io.cairn.cell.FlatRow;
import io.cairn.cell.KeyRange;
import io.cairn.cell.RowCursor;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.HFileSummary;
import io.cairn.hfile.HFileWriter;
import io.cairn.log.LogFolder;
import io.cairn.log.LogState;
import io.cairn.log.Segment;
import io.cairn.memstore.Memstore;
import io.cairn.memstore.Thinning;
import io.cairn.table.DataFile;
import io.cairn.table.Family;
import io.cairn.table.NewFile;
import io.cairn.table.Slice;
import io.cairn.table.TableLayout;
import io.cairn.table.TableVersion;
import io.cairn.table.Write;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The unflushed writes of a table, read from its log. A process keeps the last few for a while, so
 * that a query's splits do not each read the log again.
 */
public final class LogReplay {
  private static final HFileOptions IN_MEMORY =
      HFileOptions.DEFAULT.withCompression(Compression.NONE).withBloom(BloomType.NONE);

  private static final Cache<Log, LogReplay> RECENT =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(2)
          .expireAfterAccess(Duration.ofMinutes(1))
          .softValues()
          .build();

  /** A log with no open segment, which is therefore the same for every reader. */
  public record Log(Path root, List<Segment> segments, List<Family> families)
      implements Serializable {
    TableLayout layout() {
      return new TableLayout(root);
    }
  }

  private record Built(NewFile file, ByteString bytes) {}

  private final Memstore rows = new Memstore();
  private final Map<List<Object>, Built> built = new ConcurrentHashMap<>();

  private LogReplay(Log log, Configuration conf) throws IOException {

    Thinning thinning = Thinning.inMemory(log.families());
    new LogFolder(FileSystems.of(log.root(), conf), log.layout().log())
        .replay(
            LogState.NONE.withSegments(log.segments()), row -> rows.add(row, 0, false, thinning));
  }

  static LogReplay of(Log log, Configuration conf) throws IOException {
    try {
      return RECENT.get(log, it -> unchecked(log, conf));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static LogReplay unchecked(Log log, Configuration conf) {
    try {
      return new LogReplay(log, conf);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The files that stand for the log of a version that has been pinned. */
  static List<SourceFile> files(TableLayout table, TableVersion pinned, Configuration conf)
      throws IOException {
    if (pinned.log().bytes() == 0) {
      return List.of();
    }
    Log log = new Log(table.root(), pinned.log().segments(), pinned.descriptor().families());
    LogReplay replay = of(log, conf);
    Write write = new Write(pinned.number() + 1, null, List.of(), false);
    List<SourceFile> files = new ArrayList<>();
    for (KeyRange region : pinned.regions().ranges()) {
      for (Family family : log.families()) {
        Built made = replay.build(family.name(), region);
        if (made != null) {
          replay.built.put(List.of(family.name(), made.file().range()), made);
          DataFile file = made.file().toSlice(write).file().withoutFingerprint();
          files.add(new LogFile(log, new Slice(file, made.file().range(), write)));
        }
      }
    }
    return files;
  }

  byte[] bytesOf(Slice slice) throws IOException {
    List<Object> key = List.of(slice.file().family(), slice.range());
    Built known = built.get(key);
    if (known == null) {
      known = requireNonNull(build(slice.file().family(), slice.range()));
      built.put(key, known);
    }
    return known.bytes().array();
  }

  /** Null if the family has no cell in the range. */
  private @Nullable Built build(String family, KeyRange range) throws IOException {
    RowCursor cursor = rows.rows(Memstore.LATEST, false);
    if (!cursor.seek(range)) {
      return null;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    MessageDigest digest = DigestUtils.getSha256Digest();
    FlatCursor cells = new FlatCursor().within(ByteString.utf8(family));
    try (HFileWriter writer = new HFileWriter(out, IN_MEMORY, rows.extras())) {
      do {
        FlatRow row = cursor.row();
        digest.update(row.array());
        for (cells.reset(row); cells.next(); ) {
          writer.append(cells.cell(), cells.startsRow());
        }
      } while (cursor.next());
      HFileSummary summary = writer.finish();
      String name = HexFormat.of().formatHex(digest.digest(family.getBytes(UTF_8)), 0, 16);
      return summary.cellCount() == 0
          ? null
          : new Built(
              new NewFile(family, name, summary, List.of()), ByteString.wrap(out.toByteArray()));
    }
  }
}
