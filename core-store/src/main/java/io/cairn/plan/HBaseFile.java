package io.cairn.plan;

import io.cairn.cell.KeyRange;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.FileInfo;
import io.cairn.hfile.HFileReader;
import io.cairn.scan.Layer;
import io.cairn.scan.Precedence;
import io.cairn.scan.ReadRules;
import io.cairn.scan.TimeRange;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A file of an HBase store, or one bound for it. Its place among equal keys follows from its name
 * and its file info, as it does in HBase.
 *
 * @param name the name in its store, which for a link or a reference is not that of the target
 * @param range for a reference, the half that it exposes; never more than its region
 */
public record HBaseFile(
    String family, String name, List<Path> locations, long length, KeyRange range, FilePart part)
    implements SourceFile {
  private static final Pattern LOAD_SEQUENCE = Pattern.compile(".*_SeqId_([0-9]{1,18})_.*");

  public HBaseFile {
    locations = List.copyOf(locations);
  }

  @Override
  public boolean isPartial() {
    return part == FilePart.TOP || part == FilePart.BOTTOM;
  }

  /** HBase never uses a name twice, but a file in a folder may be written again. */
  @Override
  public String identity(Configuration conf) throws IOException {
    Path path = locations.get(0);
    long modified =
        part == FilePart.LOOSE
            ? FileSystems.of(path, conf).getFileStatus(path).getModificationTime()
            : 0;
    return name + " " + part + " " + length + " " + modified;
  }

  @Override
  public boolean mayAffect(ReadRules rules) {
    return true;
  }

  @Override
  public boolean mayAffect(HFileReader reader, ReadRules rules) {
    return rules.isAffectedBy(statedTimestamps(reader), false);
  }

  /** The timestamps of a file's cells, as far as its file info tells. */
  static TimeRange statedTimestamps(HFileReader reader) {
    return new TimeRange(reader.info().leastTimestamp(), reader.info().greatestTimestamp());
  }

  @Override
  public Layer layer(HFileReader reader, ReadRules rules) {
    FileInfo info = reader.info();
    Matcher named = LOAD_SEQUENCE.matcher(name);
    OptionalLong stated =
        named.matches()
            ? OptionalLong.of(Long.parseLong(named.group(1)))
            : info.number(FileInfo.MAX_SEQUENCE_ID);
    long sequence = stated.isPresent() ? stated.getAsLong() + (part == FilePart.TOP ? 1 : 0) : -1;
    OptionalLong loadTime = info.number(FileInfo.BULKLOAD_TIMESTAMP);
    boolean bulkLoaded = named.matches() || loadTime.isPresent();
    boolean keepsSequences = info.isTrue(FileInfo.SKIP_RESET_SEQUENCE_ID);
    if (bulkLoaded && keepsSequences) {
      sequence++;
    }
    return new Layer(
        new Precedence(sequence, reader.length(), loadTime.orElse(Long.MAX_VALUE), name),
        bulkLoaded && !keepsSequences ? OptionalLong.of(sequence) : OptionalLong.empty(),
        OptionalLong.empty(),
        List.of(),
        false);
  }
}
